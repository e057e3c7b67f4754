# The thesis in seconds, to try an installation or a script. Five repetitions
# can find only very large effects, so do not quote its verdict.
#
#   bardo thesis --config experiments/quick.yaml
experimentId: quick
durationDays: 30 # the least that an experiment may last
repetitions: 5
clades: 1
golemsPerClade: 2
