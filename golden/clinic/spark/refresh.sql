-- Refreshes every dynamic table, upstream first.
INSERT OVERWRITE TABLE billing_public.owed BY NAME
with open_visits as (
      select * from front_desk_public.visits where not paid
    )
    select owner_id, cast(sum(fee) as decimal(9, 2)) as total /* never netted against / * refunds */ from open_visits group by owner_id;
-- BILLING.PUBLIC.REMINDERS is not deployed.
