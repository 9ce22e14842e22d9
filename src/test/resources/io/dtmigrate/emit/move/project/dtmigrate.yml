emit: move
timezone: Europe/Oslo
move-stage: shop.util.outbox
move-volume: util.outbox
move-location: s3://bucket/outbox/
move-watermarks:
  raw.orders: loaded_at
  raw.refunds: day
