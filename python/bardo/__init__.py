"""Run Bardo's experiments, and read their results as DataFrames.

    result = bardo.thesis(tape="synthetic:shifting", repetitions=10, duration=30, out="r")
    result.headline, result.runs

The program that comes with this package does all the simulating and all the statistics. The
environment variable BARDO_PROGRAM names another, such as one with a Go strategy of yours.

run, thesis, ablation, compare, sweep and tune each return a Result. Their keywords are the flags
that "bardo COMMAND --help" lists, with _ for - and from_ for --from. None leaves a flag out.

    bardo.run(duration=5, set={"market.volatility": 0.8}, series=False)
    bardo.ablation(mechanism=["dreams", "phages"], repetitions=3)
    bardo.compare({"usual": {}, "gentle": {"model": {"phages": {"penalty": 0.1}}}})
    bardo.tune(tape="synthetic:shifting", trials=4, repetitions=2, holdout=5).report["money"]

config, and the arms of compare, may be files or dicts. A dict counts as a file, so its repetitions
default to 10. mind takes a subclass of Mind. Every experiment keeps a folder, under eval-results/
unless out names one, so a script that is started again simulates nothing twice.

Progress is a bar in a terminal or a notebook, and nothing in a log. A warning is a BardoWarning,
once for each wording. Refused input raises InputError, and any other failure BardoError, its parent.
At Ctrl-C or a notebook's stop button the program saves, and KeyboardInterrupt is raised. The same
call goes on from there.

See also help(bardo.Result), help(bardo.tape) and help(bardo.mind).
"""

from bardo.experiment import Experiment
from bardo.mind import Birth as Birth
from bardo.mind import Choice as Choice
from bardo.mind import Mind as Mind
from bardo.mind import View as View
from bardo.program import BardoError as BardoError
from bardo.program import BardoWarning as BardoWarning
from bardo.program import InputError as InputError
from bardo.program import command as command
from bardo.result import Result as Result
from bardo.result import load as load
from bardo.tapes import tape as tape

run = Experiment("run")
thesis = Experiment("thesis")
sweep = Experiment("sweep")
ablation = Experiment("ablation")
compare = Experiment("compare")
tune = Experiment("tune")
