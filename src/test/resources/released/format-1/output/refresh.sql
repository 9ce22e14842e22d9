-- Refreshes every dynamic table, upstream first.
REFRESH DYNAMIC TABLE mart.herds;
REFRESH DYNAMIC TABLE mart.yield;
REFRESH DYNAMIC TABLE mart.moods;
REFRESH DYNAMIC TABLE mart.unread;
