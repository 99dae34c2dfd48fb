"""A small invented catalog, each of whose listings is there for some test to tell from its neighbour."""

import json

from copilot import Copilot

# id | title | shelf | price | brand | bullets, separated by "/"
_LISTINGS = """
dress-black | Women's Black Cotton Midi Dress | Dresses | 45 | Ardwyn | Two side pockets / Machine washable
dress-navy | Women's Navy Linen Maxi Dress | Dresses | 70 | Ardwyn | Easy to wear to a summer wedding
dress-red | Women's Red Silk Cocktail Dress | Dresses | 120 | Belcorra | Dry clean only
dress-shirt | Women's Green Cotton Shirt Dress | Dresses | 38 | Belcorra | No fade dye makes a gift for men to wash
dress-gown | Women's Black Formal Evening Gown | Dresses | 240 | Belcorra | For a black tie wedding
dress-unpriced | Women's Black Polyester Mini Dress | Dresses | | Ardwyn | Sleeveless
dress-plain | Women's Wrap Dress | Dresses | 30 | Ardwyn | Ties at the waist
dress-girls | Girls' Pink Cotton Party Dress | Dresses | 22 | Tumblewee | Twirls well
shirt-white | Men's White Cotton Dress Shirt | Shirts | 40 | Corvale | Long sleeve / Goes with black jeans
shirt-blue | Men's Blue Linen Shirt | Shirts | 35 | Corvale | Short sleeve
skirt-black | Women's Black Pleated Skirt | Skirts | 28 | Ardwyn | Elastic waistViscose
tee-boys | Boys' Green Dinosaur T-Shirt | T-Shirts | 12 | Tumblewee | 100% cotton
tee-men | Men's Grey Cotton T-Shirt | T-Shirts | 15 | Corvale | Sizes: S, M, L
tee-large | Men's Black Cotton T-Shirt | T-Shirts | 16 | Corvale | Sizes: XL, XXL
sweater-wool | Men's Burgundy Wool Sweater | Sweaters | 80 | Corvale | Warm in winter
cardigan | Women's Beige Cashmere Cardigan | Sweaters | 110 | Belcorra | Hand wash
hoodie | Men's Black Fleece Hoodie | Hoodies | 42 | Corvale | Kangaroo pocket
jeans | Men's Blue 501 Straight Jeans | Jeans | 55 | Corvale | Button fly
trousers | Women's Black Wide Leg Pants | Pants | 48 | Ardwyn | High-waisted
jacket-rain | Men's Yellow Waterproof Rain Jacket | Jackets | 95 | Fellgate | Taped seams
jacket-denim | Women's Blue Denim Jacket | Jackets | 60 | Ardwyn | Appliqué at the back
socks | No-Show Cotton Socks | Socks | 9 | Corvale | Non-slip heel
gloves | Warm Wool Gloves | Gloves | 18 | Fellgate | Touchscreen tips
boot-black | Women's Black Leather Ankle Boots | Boots | 75 | Fellgate | Waterproof to the ankle / Side zip
boot-brown | Men's Brown Leather Hiking Boots | Boots | 130 | Fellgate | Not waterproof / Rubber sole
boot-vegan | Women's Black Faux Leather Boots | Boots | 50 | Belcorra | Block heel
boot-suede | Women's Tan Suede Boots | Boots | 90 | Belcorra | Pull on
run-nike | Men's Red Air Max 270 Running Shoes | Sneakers | 85 | Nike | Cushioned midsole
run-red | Women's Red Mesh Running Shoes | Sneakers | 65 | Stridewell | Lightweight
run-blue | Men's Blue Running Shoes | Sneakers | 45 | Stridewell | Breathable
heels | Women's Silver Stiletto Heels | Heels | 58 | Belcorra | For a wedding or party
sandals | Women's White Flat Sandals | Sandals | 25 | Stridewell | For the beach
backpack | Grey Laptop Backpack | Backpacks | 52 | Fellgate | Padded straps
tote | Large Brown Canvas Tote Bag | Handbags | 33 | Ardwyn | Inner pocket
necklace | Women's 14k Gold Pendant Necklace | Necklaces | 150 | Lumelle | Lobster clasp
watch | Men's Stainless Steel Watch | Watches | 140 | Lumelle | Water resistant
"""


def listing(number, line):
    name, title, shelf, price, brand, bullets = (cell.strip() for cell in line.split("|"))
    return {
        "parent_asin": name,
        "title": title,
        "features": bullets.split(" / "),
        "description": [],
        "price": float(price) if price else None,
        "categories": ["Clothing, Shoes & Jewelry", shelf],
        "details": {},
        "average_rating": 4.9 if name == "boot-suede" else 4.1,
        "rating_number": 50 + number,
        "store": brand,
    }


LISTINGS = [listing(number, line) for number, line in enumerate(_LISTINGS.strip().splitlines())]


def write_catalog(path, listings=LISTINGS):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in listings), "utf-8")
    return path


def open_shop(folder, table):
    """Another shop, from lines in the boutique's format. Its products are all equally popular."""
    rows = [listing(0, line) for line in table.strip().splitlines()]
    return Copilot.open(write_catalog(folder / "catalog.jsonl", rows))


def last_reply(shop, *messages, **options):
    chat = shop.chat(**options)
    return [chat.say(message) for message in messages][-1]


def ids(reply):
    return [product.id for product in reply.products]
