# Has bardo print and store every kind of document that this release has. It runs
# in a copy of the release's zip. $SOURCE is the release's source, and $MODEL is
# the URL of a stand-in for a language model.
# $SAME_MODEL holds any flags that choose this release's model, since which
# figures are null depends on the model.
mkdir answers
read -ra same <<<"$SAME_MODEL"

# answer NAME ARGS... keeps what a command prints under --json. Status 1 is a
# verdict, such as a failed check, and comes with its document.
answer() {
	{ bardo "$2" --json "${@:3}" || [[ $? == 1 ]]; } | grep . >>"answers/$1.json" && return
	echo "no answer from bardo ${*:2}" >&2
	return 1
}

answer version version
answer completion completion bash
answer config config
answer config-files config --config "$SOURCE/experiments/thesis-factorial.yaml"
answer statistics stats
for vectors in "$SOURCE"/analysis/testdata/*.json; do
	name=$(jq -r .statistic "$vectors")
	jq -c '.cases[] | select(.expected.error == null) | .input' "$vectors" | while read -r input; do
		answer "stats-$name" stats "$name" <<<"$input"
	done
done

printf '%s\n' time,close 2025-03-01T00:0{0,1,2}:00Z,2500 2025-03-01T09:00:00Z,2501 >candles.csv
answer tape-import tape import candles.csv --out candles.parquet
answer tape-synth tape synth edge --duration 1 --out edge.parquet
answer tape-info tape info pool.parquet

for name in thesis ablation compare sweep run; do
	read -ra command <"$name.args"
	answer "$name-dry-run" "${command[@]}" --repetitions 2 --dry-run
	answer "$name" "${command[@]}" --repetitions 2 --out "$name.unfinished"
	answer "$name-report" report --results "$name.unfinished"
done
answer pbo pbo --results thesis
answer pbo-sweep pbo --results sweep
bardo report --results thesis --ablations ablation --format csv >answers/report.csv
answer report-both report --results thesis --ablations ablation
answer report-bundle report --results run --tape pool.parquet --bundle again.zip
answer diagnose diagnose --results thesis --ablations ablation --report html
answer inspect inspect --results compare --run rep0-brief --trace trace.jsonl
answer montecarlo montecarlo --results run --tape pool.parquet --iterations 20 --out open-loop
answer montecarlo montecarlo --results run --tape pool.parquet --iterations 2 --closed-loop --out closed-loop
answer check check --results run --tape pool.parquet --sample 20
answer check check --results run --tape pool.parquet --sample 4 --pool-fee 0.003
answer verify verify --results run --tape pool.parquet
answer simplify simplify --factorial thesis --ablations ablation --ladder=false --out simplify

# Few scenarios apply to these Golems, so each smoke suite is short.
bardo thesis --config small.yaml --repetitions 2 --set clades=1 --set=mortalConfig.{learning,daimon,memoryServices}=false "${same[@]}" --out plain >/dev/null
answer simplify simplify --factorial plain --out simplify-ladder
answer verify-fix verify-fix --baseline plain --change 'disabled stochastic mortality' --suite smoke --out fix
answer verify-fix verify-fix --baseline plain --set model.costs.upkeepPerDay=1e6 --suite smoke --out fix

answer shard run --duration 1 --repetitions 4 --shard 0/2 "${same[@]}" --out shards
answer shard run --duration 1 --repetitions 4 --shard 1/2 "${same[@]}" --out shards
answer merge merge shards
answer sampled-sweep sweep --vary model.traits.risk=0.1..1 --vary market.edge=0..0.5 --samples 6 --repetitions 2 --duration 2 "${same[@]}" --out sampled
answer language run --golems 1 --duration 1 --set "languageModel={endpoint: '$MODEL', model: m, maxCallsPerRun: 100, appraisal: true, reviews: true}" --out language
answer language-dry-run run --golems 1 --duration 1 --set "languageModel={endpoint: '$MODEL', model: m, maxCallsPerRun: 100}" --dry-run

answer gauntlet-list gauntlet --list
answer gauntlet-figures gauntlet --figures
answer gauntlet gauntlet --scenario stalled-feed,economic-clock "${same[@]}" --out gauntlet
answer bench-list bench --list
answer bench bench golems golems-serial hold-100 thesis --workers 2 --golems 4 --duration 1

# A stand-in for Slurm, which takes every job and runs none.
mkdir slurm-bin
printf '#!/bin/sh\necho 1\n' >slurm-bin/sbatch
printf '#!/bin/sh\n' >slurm-bin/squeue
chmod +x slurm-bin/*
PATH=$PWD/slurm-bin:$PATH
answer slurm-dry-run slurm --dry-run -- run --duration 1 --repetitions 2 --out queued
answer slurm slurm -- run --duration 1 --repetitions 2 --out queued
answer slurm slurm -- run --duration 1 --repetitions 4 --out shards
