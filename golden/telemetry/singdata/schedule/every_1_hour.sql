SET cz.optimizer.incremental.force.full.refresh = true;
-- Run every 1 hour, in this order, and never two runs at once.
REFRESH DYNAMIC TABLE analytics.recent_alarms;
SET cz.optimizer.incremental.force.full.refresh = false;
