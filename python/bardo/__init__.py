"""Run Bardo's experiments, and read their results as DataFrames.

    result = bardo.thesis(tape="synthetic:shifting", repetitions=10, duration=30, out="r")
    result.headline, result.runs

The program that comes with this package does all the simulating and all the statistics.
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
