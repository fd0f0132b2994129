"""The longest period among all subtraction sets with each largest move."""

import pandas as pd

import grundy
from common import ROOT, Experiment, agree

experiment = Experiment(__doc__)
largest: int = 18 if experiment.quick else 32
published = pd.read_csv(ROOT / "data" / "records_published.csv")

tables: list[pd.DataFrame] = []
for sequence, option, b_file in [("grundy", "", "b389690"), ("outcome", " --outcomes", "b389689")]:
    saved = experiment.run(f"sweep --max {largest} --records{option}", f"records_{sequence}.csv")
    tables.append(pd.read_csv(saved))
    ours = {int(n): int(p) for n, p in zip(tables[-1].largest, tables[-1].period, strict=True)}
    experiment.b_file(f"{b_file}.txt", f"The longest {sequence} period with largest move n", ours)

    known = published[(published.sequence == sequence) & (published.largest <= largest)]
    exact, bounds = known[known.claim == "exact"], known[known.claim == "at least"]
    agree(f"Records of {sequence} periods", [ours[n] for n in exact.largest], list(exact.period))
    beaten = [n for n, bound in zip(bounds.largest, bounds.period, strict=True) if ours[n] < bound]
    agree("Records below a published lower bound", beaten, [])

title = "The longest period for each largest move"
both = pd.concat(tables)
picture = grundy.plot(both, kind="scatter", x="largest", y="period", color="sequence", title=title)
picture.save(experiment.figures / "records.png")
