"""`python -m benchmarks.variants`: a Shopify export of 100,000 variants, from import to turns."""

import csv
import os
import random
import resource
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from copilot import Copilot
from copilot.base.limits import MEGABYTE

_PRODUCTS = 10_000
_KINDS = ("T-Shirt", "Dress", "Hoodie", "Jacket", "Jeans", "Sweater", "Skirt", "Shorts", "Coat", "Blouse")
_COLORS = ("Black", "White", "Navy", "Red", "Olive", "Grey", "Pink", "Cream")
_SIZES = ("XS", "S", "M", "L", "XL")
_OWN_COLUMNS = ("Title", "Type", "Vendor", "Body (HTML)", "Option1 Name", "Option2 Name")
_VARIANT_COLUMNS = ("Option1 Value", "Option2 Value", "Variant SKU", "Variant Price", "Variant Inventory Qty")


def write_export(path: Path) -> None:
    """Each product has two colours in five sizes, a fifth of them sold out."""
    chance = random.Random(0)
    vocabulary = ["".join(chance.choices("aeiourstlnmkd", k=7)) for _ in range(5_000)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Handle", *_OWN_COLUMNS, *_VARIANT_COLUMNS, "Variant Image"])
        for number in range(_PRODUCTS):
            kind, body = chance.choice(_KINDS), f"<p>{' '.join(chance.choices(vocabulary, k=80))}.</p>"
            own = [f"{chance.choice(vocabulary)} {kind}", kind, chance.choice(vocabulary[:90]), body, "Color", "Size"]
            for color in chance.sample(_COLORS, 2):
                for size in _SIZES:
                    variant = [color, size, f"{number}-{color}-{size}", chance.randint(10, 200), chance.randint(0, 4)]
                    writer.writerow([f"p-{number}", *own, *variant, f"https://shop.test/{number}-{color}.jpg"])
                    own = [""] * len(own)


def median_turn(copilot: Copilot) -> float:
    seconds = []
    for opening in (f"a {color} {kind}" for kind in _KINDS for color in _COLORS[:3]):
        chat = copilot.chat()
        for message in (opening, "size M", "under $80", "not green"):
            start = time.process_time()
            chat.say(message)
            seconds.append(time.process_time() - start)
    return median(seconds)


def main() -> None:
    """Catalogs named as arguments hear the same messages, for comparison."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["COPILOT_HOME"] = scratch
        for name in ("COPILOT_LLM_BASE_URL", "COPILOT_LLM_MODEL"):
            os.environ.pop(name, None)
        write_export(path := Path(scratch) / "export.csv")
        start = time.process_time()
        copilot = Copilot.open(path)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(f"Import and index: {time.process_time() - start:.0f} s of CPU, peak {peak / MEGABYTE:.0f} MB")
        for each in (copilot, *map(Copilot.open, sys.argv[1:])):
            print(f"Median turn on {each.catalog.name}: {median_turn(each) * 1000:.1f} ms of CPU")


if __name__ == "__main__":
    main()
