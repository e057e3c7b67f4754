# The thesis on a tape of your own that is too short for many windows.
#
#   bardo tape import my-pool-history/ --out eth.parquet
#   bardo thesis --config experiments/real-history.yaml
experimentId: real-history
tape: eth.parquet # from the working directory, and not from this file
chain: ethereum
durationDays: 30
repetitions: 34

# Each repetition resamples the tape's days in blocks of a week, so the verdict is
# about this history only. With five months of tape or more, use auto: its windows
# do not overlap, and its verdict reaches further.
markets: bootstrap
