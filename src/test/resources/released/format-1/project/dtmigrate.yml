format: 1
target: singdata
map:
  FARM.RAW: landing
vcluster: [shared, BIG_WH=big]
schedule: preserve-lag
unread-lag: 1 hour
database: FARM
schema: RAW
var:
  lag: 30 minutes
exclude: [scratch/**]
timezone: Europe/Oslo
timestamps: ntz
integers: decimal
overrides: by_hand
intervals:
  FARM.MART.HERDS: 10 minutes
refresh-durations:
  FARM.MART.YIELD: 2 minutes
functions:
  TIDY: util.tidy($1)
accept:
  - code: DT405
    object: FARM.RAW.COWS
    reason: The target masks this column by a rule of its own.
