"""Words one product's facts as a shop would list them."""

import re
from random import Random

from copilot.catalog.demo.item import Item
from copilot.catalog.demo.stock import word_file
from copilot.lexicon import concept_of, entries
from copilot.records.product import Product

ROOT_CATEGORY = "Clothing, Shoes & Jewelry"
_GROUPS_WITH_MODEL_NAMES = ("shoes", "watches", "bags")
# "Satin Midi Dress", not "Midi Satin Dress".
_TRAITS_AFTER_MATERIAL = ("mini", "midi", "maxi", "wrap", "pencil", "cargo", "analog", "digital")
_TRAITS_AFTER_NOUN = ("memory foam", "arch support")
_TRAITS_IN_TITLE = 2
_MOST_BULLETS = 6


def write_listing(item: Item, random: Random) -> Product:
    """The id is left for the caller, who knows the product's place in the catalog."""
    audience = word_file("shop")["audiences"][item.audience]
    basics = _basics(item, random)
    points = _selling_points(item, random)
    shown = random.choice((2, 3, _MOST_BULLETS - len(basics)))
    return Product(
        id="",
        title=_title(item, audience["title"], random),
        features=(*basics, *points[:shown]),
        description=(_description(item, points[shown:], random),),
        price=item.price,
        price_text=None if item.price is None else str(item.price),
        categories=(ROOT_CATEGORY, audience["shelf"], *item.line.shelf),
        details=_details(item, audience["department"], random),
        rating=item.rating,
        rating_count=item.rating_count,
        brand=item.brand,
    )


def _title(item: Item, audience: str, random: Random) -> str:
    untitled = entries(word_file("traits")["untitled"])
    traits = [trait for trait in item.traits if trait not in untitled]
    before = [trait for trait in traits if trait not in _TRAITS_AFTER_MATERIAL + _TRAITS_AFTER_NOUN][:_TRAITS_IN_TITLE]
    after = [trait for trait in traits if trait in _TRAITS_AFTER_MATERIAL]
    name = " ".join([*map(_capitals, after), item.line.noun])
    if item.material.name not in name.lower():
        name = item.material.title.format(name)
    name += "".join(f" with {_capitals(trait)}" for trait in traits if trait in _TRAITS_AFTER_NOUN)
    has_model = item.line.group in _GROUPS_WITH_MODEL_NAMES and random.random() < 0.7
    model = [random.choice(entries(word_file("brands")["models"]))] if has_model else []
    title = " ".join([item.brand, audience, *model, *map(_capitals, before), name])
    if re.search(rf"\b{item.color}\b", name.lower()) or random.random() < 0.06:
        return title
    return random.choice(("{}, {}", "{}, {}", "{} - {}", "{} in {}")).format(title, _capitals(item.color))


def _basics(item: Item, random: Random) -> list[str]:
    closure = [f"{item.closure} closure"] if item.closure else []
    return [random.choice(item.material.compositions), *closure, random.choice(item.material.care)]


def _selling_points(item: Item, random: Random) -> list[str]:
    """The most telling come first, since only the first few become bullets."""
    shop, traits = word_file("shop"), word_file("traits")
    wordings = traits["any"] | traits.get(item.line.group, {})
    of_traits = [random.choice(wordings[trait]) for trait in item.traits if trait in wordings]
    of_line = random.sample(item.line.points, min(2, len(item.line.points)))
    # The description opens with the first occasion.
    of_occasion = [
        random.choice(shop["use_bullets"]).format(random.choice(shop["uses"][use])) for use in item.uses[1:][:1]
    ]
    if item.line.gift and random.random() < 0.6:
        of_occasion = [random.choice(shop["audiences"][item.audience]["gift"])]
    rest = [*of_traits[1:], *of_line[1:], item.material.point]
    random.shuffle(rest)
    return _without_echoes([*of_traits[:1], of_line[0], *of_occasion, *rest])


def _without_echoes(points: list[str]) -> list[str]:
    """Points that open with the same word ("Breathable mesh", "Breathable construction") say the same thing."""
    by_opening: dict[str, str] = {}
    for point in points:
        by_opening.setdefault(re.sub(r"^(an?|the) ", "", point.lower()).split()[0], point)
    return list(by_opening.values())


def _description(item: Item, spare_points: list[str], random: Random) -> str:
    shop = word_file("shop")
    noun = re.sub(r"\b[A-Z][a-z]+", lambda word: _lower_unless_name(word[0]), item.line.noun).replace("T-", "t-")
    is_plural = noun.endswith("s") and not noun.endswith("ss")
    opening = random.choice(shop["openings"]).format(
        this="these" if is_plural else "this",
        be="are" if is_plural else "is",
        thing=f"{item.color} {noun}",
        brand=item.brand,
        use=item.line.made_for or random.choice(shop["uses"][item.uses[0]]),
    )
    return " ".join([opening[0].upper() + opening[1:], *(f"{point}." for point in spare_points[:3])])


def _details(item: Item, department: str, random: Random) -> dict[str, str]:
    features = [trait for trait in item.traits if concept_of("feature", trait)]
    listed = {
        "Color": [item.color],
        "Material": [item.material.name],
        "Style": [trait for trait in item.traits if trait not in features],
        "Special Features": features,
        "Occasion": list(item.uses),
    }
    details = {"Department": department}
    details |= {name: ", ".join(map(_capitals, values)) for name, values in listed.items() if values}
    if item.sizes:
        details["Sizes"] = ", ".join(item.sizes)
    return details | {"Item model number": f"{item.brand[:3].upper()}-{random.randint(10_000, 99_999)}"}


def _capitals(text: str) -> str:
    """Title case that leaves "RFID" and "UV" as they are."""
    return re.sub(r"\b[a-z]", lambda letter: letter[0].upper(), text)


def _lower_unless_name(word: str) -> str:
    return word if word in ("Chelsea", "Mary", "Jane", "Christmas") else word.lower()
