-- Refreshes every dynamic table, upstream first.
REFRESH DYNAMIC TABLE analytics.blade_strain;
REFRESH DYNAMIC TABLE analytics.daily_peaks;
SET cz.optimizer.incremental.force.full.refresh = true;
REFRESH DYNAMIC TABLE analytics.recent_alarms;
SET cz.optimizer.incremental.force.full.refresh = false;
REFRESH DYNAMIC TABLE analytics.customers_by_nation;
