-- Refreshes every dynamic table, upstream first.
CREATE OR REPLACE TABLE billing_public.owed (owner_id, total) AS
select owner_id, cast(sum(fee) as decimal(9, 2)) /* never netted against / * refunds */ from billing_public.open_visits group by owner_id;
COMMENT ON COLUMN billing_public.owed.total IS 'Unpaid fees';
-- BILLING.PUBLIC.REMINDERS is not deployed.
