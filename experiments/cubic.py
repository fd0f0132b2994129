"""Althöfer and Bültermann's family {s, 4s, 12s+1, 16s+1}, whose period is cubic in s."""

import pandas as pd

import grundy
from common import Experiment, agree

FAMILY: str = "s,4s,12s+1,16s+1"
PUBLISHED_TO: int = 26

experiment = Experiment(__doc__)
last: int = 30 if experiment.quick else 300

fit = grundy.fit(FAMILY, s=f"1..{PUBLISHED_TO}", outcomes=True)
agree("The fitted period", fit.period.classes[0].formula, "56s^3 + 52s^2 + 9s + 1")

sweep = f"sweep {FAMILY} --for s=1..{last} --outcomes --limit 1e11"
table = pd.read_csv(experiment.run(sweep, "cubic.csv"))
broken = table[table.period != table.s.map(lambda s: int(fit.period(int(s))))]
print(f"It holds for {len(table) - len(broken)} of the {len(table)} values of s up to {last}.")

title = "Outcome periods of {s, 4s, 12s+1, 16s+1}"
table["range"] = table.s.map(lambda s: "published" if s <= PUBLISHED_TO else "computed only")
picture = grundy.plot(table, kind="growth", x="s", y="period", color="range", title=title)
picture.save(experiment.figures / "cubic.png")
