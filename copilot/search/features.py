"""Every signal that the ranking weighs. Each is a column of `Candidates`, where it applies to the search."""

from typing import NamedTuple


class Feature(NamedTuple):
    # The part of the score that the inspector shows it in.
    part: str
    # 1 if it can only speak for a product, and -1 if only against.
    sign: int
    meaning: str


FEATURES = {
    "bm25_of_words": Feature("keywords", 1, "BM25 for the words that only it sees"),
    "bm25_share": Feature("keywords", 1, "BM25 for all the words, as a share of the best candidate's"),
    "bm25_of_terms": Feature("keywords", 1, "BM25 for words that a facet scores too"),
    "bm25_of_guesses": Feature("keywords", 1, "BM25 for guesses and synonyms"),
    "share_in_listing": Feature("keywords", 1, "the share of the search words, by rarity, that the listing has"),
    "share_in_title": Feature("title", 1, "the share that the title has"),
    "rare_in_listing": Feature("keywords", 1, "the rare search words that it has, such as a model's name"),
    "title_explained": Feature("title", 1, "the share of the title, by rarity, that was asked for"),
    "other_colors": Feature("facets", -1, "it has more colours than were asked for"),
    "unasked_pattern": Feature("facets", -1, "it has a print, which a long description did not mention"),
    "doubted": Feature("facets", 1, "the wants met that were read with doubt"),
    "want_stated": Feature("facets", 1, "the wants that its title or attributes state"),
    "title_length": Feature("title", -1, "a long title, which has many words by chance"),
    "word_pairs": Feature("phrases", 1, "neighbouring search words that are neighbours anywhere"),
    "quotes": Feature("phrases", 1, "quoted text that the listing has, by length"),
    "fusion": Feature("fusion", 1, "the fused rank in the routes"),
    "matching": Feature("facets", 1, "it matches every constraint still held"),
    "rarity_of_wants": Feature("facets", 1, "the wants met, each by how few survivors meet it"),
    "rarity_of_hopes": Feature("facets", 1, "the same for nice-to-haves and guesses"),
    "kind": Feature("facets", 1, "it is of the kind"),
    "kind_in_title": Feature("facets", 1, "its title says so"),
    "doubtful_kind": Feature("facets", -1, "it may only borrow the kind's name; reversed if an add-on is wanted"),
    "audience": Feature("facets", 1, "it is for the wearer"),
    "brand": Feature("facets", 1, "it is of the brand"),
    "measure": Feature("facets", 1, "the measures met"),
    "color": Feature("facets", 1, "it has the colour"),
    "material": Feature("facets", 1, "it has the material"),
    "style": Feature("facets", 1, "the styles met"),
    "use": Feature("facets", 1, "the uses met"),
    "feature": Feature("facets", 1, "the features met"),
    "size": Feature("facets", 1, "it comes in the size"),
    "word": Feature("facets", 1, "the other firm words met"),
    "both_alternatives": Feature("facets", 1, "it has both of two colours, materials or kinds"),
    "want_in_title": Feature("facets", 1, "the wants that its title states"),
    "want_nearly_met": Feature("facets", 1, "the wants for which it has something close"),
    "want_contradicted": Feature("facets", -1, "the wants that it contradicts"),
    "nice_to_have": Feature("facets", 1, "the nice-to-haves met"),
    "hope_contradicted": Feature("facets", -1, "the nice-to-haves and guesses that it contradicts"),
    "guessed_kind": Feature("facets", 1, "it is of a kind that was guessed"),
    "guessed_audience": Feature("facets", 1, "it is for a wearer who was guessed"),
    "withdrawn": Feature("facets", 1, "the withdrawn wants met, for the agent alone"),
    "played_down": Feature("suitability", -1, "it has what the shopper would rather not"),
    "opposite_of_excluded": Feature("suitability", 1, "it has the opposite of what was ruled out"),
    "unmeant": Feature("suitability", -1, "it is for a child, a bride or the other sex too, unasked"),
    "suitable": Feature("suitability", 1, "it suits the occasion"),
    "unsuitable": Feature("suitability", -1, "it does not suit the occasion or the wearer"),
    "suited_kind": Feature("suitability", 1, "its kind suits the use, where none is named"),
    "unpriced": Feature("price", -1, "it has no price, under a limit"),
    "near_the_price": Feature("price", 1, "closeness to “around”"),
    "price_level": Feature("price", 1, "it is cheap or dear, as asked"),
    "same_kind": Feature("likeness", 1, "it shares a liked product's shelf and kind"),
    "same_look": Feature("likeness", 1, "it shares its wearer, colour and material"),
    "cosine": Feature("meaning", 1, "closeness in meaning to the messages"),
    "cosine_to_leaders": Feature("meaning", 1, "closeness in meaning to the nearest few, for a short request"),
    "rating_count": Feature("popularity", 1, "the log of its number of ratings"),
    "poor_rating": Feature("popularity", -1, "stars below 3.5, weighed by their number"),
    "profile": Feature("profile", 1, "the share of the profile's tags that it speaks to, in the top twenty"),
}
