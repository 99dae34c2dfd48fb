"""Fits the ranker's weights, and prints cross-validated scores. Without data it keeps the shipped weights."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from statistics import mean

from copilot import Copilot, CopilotError
from copilot.evaluation.sessions import read_sessions
from copilot.search import weights
from copilot.search.weights import Weights
from copilot.settings import CHAT, Settings
from training.ranking import examples, fitting
from training.ranking.examples import Example

FOLDS = 5
_MARK = "# `make train` writes all that follows.\n"


@dataclass(frozen=True)
class Source:
    """One file. Each case plays a session or asks a query, and gives its score and its searches."""

    name: str
    copilot: Copilot
    cases: Sequence[Callable[[Settings, int], tuple[float, list[Example]]]]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.ranking", description=__doc__)
    parser.add_argument("--catalog", type=Path, help="the catalog that the sessions' targets are in")
    parser.add_argument("--sessions", type=Path, nargs="*", default=[], help="sessions files")
    parser.add_argument("--rated-catalog", type=Path, help="the catalog of the rated products, if it is another")
    parser.add_argument("--rated", type=Path, nargs="*", default=[], help="files of rated queries")
    parser.add_argument("--only", choices=["without_encoder", "with_encoder"], help="fit one of the two sets")
    parser.add_argument("--output", type=Path, default=weights.FILE)
    options = parser.parse_args(arguments)
    if not options.sessions and not options.rated:
        print("No sessions or rated queries were named, so the ranker keeps its weights.")
        return
    if not options.sessions:
        parser.error("The chances are calibrated on sessions, so name a sessions file too.")
    try:
        sources, tables = _sources(options), {}
        for name, encoder in (("without_encoder", False), ("with_encoder", True)):
            chosen = weights.shipped(encoder=encoder)
            if options.only not in (None, name) or (encoder and not all(map(_is_embedded, sources))):
                print(f"{name}: kept" + ", as a catalog has not been embedded" * (options.only in (None, name)))
            else:
                print(f"{name}, each case scored by weights fitted on the other {FOLDS - 1} folds:")
                chosen = _trained(sources, replace(CHAT, semantic=encoder, llm=False))
            tables[name] = {key: value for key, value in chosen.features.items() if key not in weights.table("set")}
            tables[f"calibration_{name}"] = asdict(chosen.calibration)
    except CopilotError as error:
        raise SystemExit(str(error)) from error
    _write(tables, options.output)


def _sources(options: argparse.Namespace) -> list[Source]:
    queries = {path: examples.read_rated(path) for path in options.rated}
    shop = Copilot.open(options.catalog)
    rated_shop = Copilot.open(options.rated_catalog) if options.rated_catalog else shop
    return [
        Source(path.name, shop, [partial(examples.play, shop, one) for one in read_sessions(path, shop.index)])
        for path in options.sessions
    ] + [
        Source(path.name, rated_shop, [partial(examples.ask, rated_shop, one) for one in rated])
        for path, rated in queries.items()
        if rated
    ]


def _is_embedded(source: Source) -> bool:
    return source.copilot.pipeline.ranker.semantic is not None


def _trained(sources: list[Source], settings: Settings) -> Weights:
    """Plays once to gather searches, and again with each fold's weights, since weights change how a chat goes."""
    fixed = weights.table("set")
    _, searches = _played(sources, settings, [None] * FOLDS)
    by_fold = [fixed | fitting.fit([one for one in searches if one.fold != fold], fixed) for fold in range(FOLDS)]
    sessions = [one for one in searches if not one.rated]
    calibration = fitting.calibrate(sessions, [fitting.scores_of(one, by_fold[one.fold]) for one in sessions])
    scores, searches = _played(sources, settings, [Weights(features, calibration) for features in by_fold])
    for source, score in zip(sources, scores, strict=True):
        print(f"  {source.name}: {score:.3f} over {len(source.cases)}", flush=True)
    sessions = [one for one in searches if not one.rated]
    held_out = [fitting.scores_of(one, by_fold[one.fold]) for one in sessions]
    calibration = fitting.calibrate(sessions, held_out)
    chances, right = fitting.leaders(sessions, held_out, calibration)
    clear = chances >= calibration.clear
    print(f"  a clear leader was right in {right[clear].sum()} of {clear.sum()} searches")
    fitted = fitting.fit(searches, fixed)
    print(f"  earned nothing: {', '.join(name for name, weight in fitted.items() if not weight) or 'none'}")
    return Weights({name: weight for name, weight in fitted.items() if weight}, calibration)


def _played(
    sources: list[Source], settings: Settings, by_fold: Sequence[Weights | None]
) -> tuple[list[float], list[Example]]:
    scores, searches = [], []
    for source in sources:
        results = []
        for number, case in enumerate(source.cases):
            source.copilot.pipeline.ranker.weights = by_fold[number % FOLDS]
            results.append(case(settings, number % FOLDS))
        scores.append(mean(score for score, _ in results))
        searches += [search for _, found in results for search in found]
    return scores, searches


def _write(tables: dict[str, dict[str, float]], path: Path) -> None:
    set_by_design = weights.FILE.read_text("utf-8").partition(_MARK)[0]
    fitted = "".join(
        f"\n[{name}]\n" + "".join(f"{key} = {value}\n" for key, value in values.items())
        for name, values in tables.items()
    )
    path.write_text(set_by_design + _MARK + fitted, "utf-8")
    print(f"Wrote {path}.")


if __name__ == "__main__":
    main()
