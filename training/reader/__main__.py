"""Fits the reader's weights, and measures them on the voices that are kept aside."""

import argparse
import json
import random
from pathlib import Path

import torch

from copilot.models.encoder import Encoder
from copilot.models.encoder_files import download_model
from copilot.understanding import word_vectors
from copilot.understanding.tagger import LINEAR_FILE, weights_file
from training.reader.composing import Composer
from training.reader.distilling import distil_word_vectors
from training.reader.examples import Example, example_of, with_encodings
from training.reader.fitting import fit, new_model, take_encodings
from training.reader.measuring import measure, share
from training.reader.messages import KEPT_ASIDE, Message, load_messages
from training.reader.regression import fit_linear
from training.reader.variations import Varier

# Each round is another variation of every message.
_EPOCHS_A_ROUND = 2
_LINEAR_ROUNDS = 3
_COMPOSED_SHARE = 0.35


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.reader", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--epochs", type=int, default=12, help="with words alone; half as many follow with the encoder")
    parser.add_argument("--share", type=float, default=1.0, help="of the messages to fit on, for a learning curve")
    parser.add_argument("--output", type=Path, default=word_vectors.WEIGHTS, help="the folder to write to")
    options = parser.parse_args()
    # The same seed then gives the same weights, and more threads gain little on batches this small.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    chance = random.Random(options.seed)
    download_model()
    encoder = Encoder(threads=1)
    if not word_vectors.FILE.exists():
        distil_word_vectors(encoder)

    messages = load_messages()
    aside = [message for message in messages if message.voice in KEPT_ASIDE]
    fitted = [message for message in messages if message.voice not in KEPT_ASIDE]
    fitted = chance.sample(fitted, round(options.share * len(fitted)))
    rounds = _rounds(fitted, max(1, options.epochs // _EPOCHS_A_ROUND), options.seed)
    options.output.mkdir(exist_ok=True)
    fit_linear(rounds[:_LINEAR_ROUNDS], options.output / LINEAR_FILE)
    model = new_model(rounds[0])
    fit(model, rounds, options.epochs, chance, weights_file(options.output, encoded=False))
    _report(len(fitted), aside, None, options.output)
    take_encodings(model)
    rounds = [with_encodings(examples, encoder) for examples in rounds[: max(1, len(rounds) // 2)]]
    fit(model, rounds, max(1, options.epochs // 2), chance, weights_file(options.output, encoded=True))
    _report(len(fitted), aside, encoder, options.output)


def _rounds(messages: list[Message], count: int, seed: int) -> list[list[Example]]:
    """The first has the messages as they were written."""
    varier, composer, rounds = Varier(messages, seed), Composer(messages, seed), []
    for number in range(count):
        composed = [varier.varied(composer.message()) for _ in range(round(_COMPOSED_SHARE * len(messages)))]
        written = [varier.varied(message) if number else message for message in messages]
        rounds.append(list(map(example_of, [*written, *composed])))
    return rounds


def _report(fitted: int, aside: list[Message], encoder: Encoder | None, folder: Path) -> None:
    path, figures = weights_file(folder, encoded=encoder is not None), measure(aside, encoder, folder)
    path.with_suffix(".json").write_text(json.dumps({"fitted_on": fitted, "kept_aside": len(aside)} | figures) + "\n")
    shares = ", ".join(f"{what} {share(tally):.1%}" for what, tally in figures.items())
    print(f"{path.name}, fitted on {fitted:,} messages. Right in the voices kept aside: {shares}", flush=True)


if __name__ == "__main__":
    main()
