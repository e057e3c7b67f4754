#!/usr/bin/env bash
# Usage: pin.sh BARDO ZIP
#
# Has a released program store one small result of each kind, and packs them for
# this folder's tests. A manifest holds its tape's whole path, so the work is
# done in /srv/bardo, which says nothing of whoever runs this.
set -euo pipefail
bardo=$(realpath "$1") zip=$(realpath "$2")
mkdir /srv/bardo
trap 'rm -rf /srv/bardo' EXIT
cd /srv/bardo

# pin NAME N ARGS... stores N repetitions in NAME/, and a part of them in
# NAME.unfinished/. NAME.args is the command without N and the folder, and
# NAME.digests has its digests for N and for N+1 repetitions.
pin() {
	local name=$1 n=$2
	shift 2
	echo "$*" >"$name.args"
	"$bardo" "$@" --repetitions "$n" --out "$name" --json | jq -r .digest >"$name.digests"
	"$bardo" "$@" --repetitions $((n + 1)) --out longer --json | jq -r .digest >>"$name.digests"
	"$bardo" "$@" --repetitions "$n" --out "$name.unfinished" --shard 0/3 >/dev/null
	rm -r longer
}

# Five made-up days of a pool, as demeter's minutes.
awk 'BEGIN {
	print "timestamp,netAmount0,netAmount1,closeTick,openTick,lowestTick,highestTick,inAmount0,inAmount1,currentLiquidity"
	draw = 12345; tick = 198000
	for (m = 0; m < 5 * 1440; m++) {
		draw = draw * 16807 % 2147483647; open = tick; tick += draw % 13 - 6; usd = 1000 * (20 + draw % 60)
		printf "2025-03-%02d %02d:%02d:00,0,0,%d,%d,%d,%d,%d000000,%d000000000000000,20000000000000000000\n",
			1 + int(m / 1440), int(m / 60) % 24, m % 60, tick, open, open < tick ? open : tick, open < tick ? tick : open, usd, usd * 0.4
	}
}' >minutes.csv
"$bardo" tape import minutes.csv --pool base:0.05%:usd6/eth18 --out pool.parquet --json | jq -r .digest >pool.digest
rm minutes.csv

cat >small.yaml <<'END'
tape: synthetic:shifting
durationDays: 30
clades: 2
golemsPerClade: 1
measurementIntervalTicks: 10800
END
echo '{}' >usual.yaml
echo 'model: {phages: {penalty: 0.1}, clocks: {hayflickTicks: 20000}}' >brief.yaml

pin thesis 2 thesis --controls --config small.yaml
pin ablation 2 ablation --mechanism daimon,dreams --config small.yaml
pin compare 2 compare usual.yaml brief.yaml --config small.yaml
pin sweep 2 sweep --vary market.edge=0,0.5 --arm 6,7 --config small.yaml
pin run 2 run --tape pool.parquet --duration 4 --golems 4 --set measurementIntervalTicks=540 --set model.traits.exploration=0.05
pin crowd 2 run --tape synthetic:edge --duration 5 --golems 12 --series=false --set sharedPool=true --set market.liquidity=20000
pin tune 2 tune --config small.yaml --duration 6 --trials 3 --holdout 2 --vary model.traits.risk=0.5..2 --set model.clocks.hayflickTicks=4000

"$bardo" montecarlo --results run --iterations 50 >/dev/null
"$bardo" montecarlo --results run --iterations 3 --closed-loop --out closed-loop >/dev/null

# A run that Ctrl-C stopped, with a finished part and a checkpoint of the next.
long=(run --duration 60 --golems 1 --set measurementIntervalTicks=10800 --repetitions 3)
echo "${long[*]}" >interrupted.command
"$bardo" "${long[@]}" --out longer --json | jq -r .digest >interrupted.digest
rm -r longer
set -m
"$bardo" "${long[@]}" --out interrupted --workers 1 --checkpoint 1ms &
until [[ -e interrupted/parts/rep1-arm7.state ]]; do kill -0 $!; done
kill -INT $!
wait $! || [[ $? == 130 ]]

# Pages are large, and any later release makes them again.
rm ./*/*.html
"$bardo" report --results run --bundle bundle.zip >/dev/null
rm -f ./*/*.html
rm -f "$zip"
zip -9qrX "$zip" .
