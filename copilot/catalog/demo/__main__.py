"""Rewrites data/demo.parquet."""

from pathlib import Path

from copilot.catalog.demo import generate
from copilot.catalog.parquet import write_products

DEMO_FILE = Path(__file__).resolve().parents[3] / "data" / "demo.parquet"

if __name__ == "__main__":
    count = write_products(DEMO_FILE, generate(), invented=True)
    print(f"Wrote {count:,} invented products to {DEMO_FILE}")
