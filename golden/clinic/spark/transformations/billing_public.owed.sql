-- 2_dynamic_tables.sql:1: BILLING.PUBLIC.OWED
-- warning[DT422]: the source demands an incremental refresh, and each one will be full: this engine runs the whole query at each refresh
CREATE MATERIALIZED VIEW billing_public.owed
  TBLPROPERTIES ('comment.total' = 'Unpaid fees')
AS
with open_visits as (
      select * from front_desk_public.visits where not paid
    )
    select owner_id, cast(sum(fee) as decimal(9, 2)) as total /* never netted against / * refunds */ from open_visits group by owner_id;
