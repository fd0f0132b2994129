"""Ward's conjecture: unless c = a + b, the period is the gcd of the pair sums that it divides."""

import json

from common import Experiment, agree

experiment = Experiment(__doc__)
largest: int = 64 if experiment.quick else 512

divided = ", ".join(f"if(({it}) % period = 0, {it}, 0)" for it in ["a+b", "a+c", "b+c"])
sweep = f"sweep --size 3 --max {largest} --where 'c != a+b' --check 'period = gcd({divided})'"
check = json.loads(experiment.run(sweep, "ward.json").read_text())
agree(f"Counterexamples among {check['games']:,} triples", check["failures"], 0)
