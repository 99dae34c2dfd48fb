"""Rewrites the many ways of saying "not", "never mind" and "is fine" as a few upper-case markers."""

import re

# Markers that govern what follows them.
WANT, CHANGE, NOT, LESS, DROP, MAYBE, WONT = "WANT", "CHANGE", "NOT", "LESS", "DROP", "MAYBE", "WONT"
# Markers that govern what came before them in the clause.
POSTFIX = {"ISOUT": NOT, "ISDROPPED": DROP, "ISFINE": MAYBE}
MARKERS = {WANT, CHANGE, NOT, LESS, DROP, MAYBE, WONT, *POSTFIX}

_DONT = r"(?:dont|doesnt|didnt|wont|wouldnt|cant|couldnt|never|not|no longer)(?: (?:really|even|ever|much|actually|usually|particularly|that|very|so))*"
_CUES = [
    # These only look like negation.
    (
        WANT,
        r"(?:cant|couldnt|wont|not) (?:do|live|go|leave|manage) without|non[ -]?negotiables?|nothing but|not only|not just|why not"
        r"|cant go wrong with|wouldnt say no to|no (?:doubt|rush|worries|problem|idea|clue|joke|matter what|compromise on)|or not|if not|not sure"
        r"|(?:i|we|she|he|ive|shes|hes) (?:\w+ )?(?:have|has|own|owns|got) (?:no|nothing)|nothing to wear|dont forget|cant wait"
        r"|(?:i|we|she|he) (?:dont|doesnt) (?:have|own)|(?:wont|not) (?:budge|compromise|settle) (?:on|for)",
    ),
    (
        CHANGE,
        r"no(?= (?:i|im|id|make|let|lets|show|give|actually|wait|sorry|just|not|its|that|the|an?|you)\b)|on second thoughts?|changed? (?:of|my|her|his) (?:mind|plans?|heart)"
        r"|actually|instead(?! of)|after all|make (?:it|that|them|those)|(?:switch|change|swap) (?:it |that |them )?(?:to|for)|id rather(?! not)|i meant?|lets (?:go with|do|try|say)"
        r"|(?:how|what) about|now(?= (?:i|im|show|find|for|lets|some|an?)\b)|wait|oops|(?:i )?also (?:need|want)(?= an? | some )",
    ),
    (
        MAYBE,
        rf"{_DONT} mind|open to|(?:happy|fine|ok|okay) with|maybe|perhaps|possibly|ideally|preferably|nothing against|not (?:opposed|averse) to|{_DONT} hate",
    ),
    (
        "ISFINE",
        r"(?:is|are|would be|will be) (?:also |just )?(?:fine|ok|okay|alright|all right|acceptable|a plus|a bonus|nice to have)|if (?:at all )?possible"
        r"|if you (?:have|can)(?: it| any)?|or something(?: like that| similar)?(?= ?(?:[,.!]|$))|(?:would|will) do(?= ?(?:[,.!]|$))",
    ),
    (
        "ISDROPPED",
        r"(?:doesnt|dont|no longer) matters?|(?:isnt|arent|not) (?:really |that )?(?:important|needed|necessary|required|essential|a must)|(?:is|are) optional",
    ),
    (
        "ISOUT",
        r"(?:is|are) (?:out|a no(?:[ -]go)?|a deal ?breaker|off the table|ugly|awful)(?= ?(?:[,.;!]|$)| (?:for|of|and|but)\b)"
        r"|(?:isnt|arent|is not|not) (?:really )?(?:for me|my (?:thing|style|colou?r|cup of tea)|an option)"
        r"|(?:doesnt|dont|never) suits? (?:me|her|him)|makes? (?:me|her|him) (?:itch|itchy|sweat)|wont (?:do|work)(?= ?(?:[,.;!]|$)| for)"
        r"|(?:is|are|will be|would be) too (?:warm|hot|itchy|heavy|much|dark|bright|boring)|washes me out",
    ),
    (
        LESS,
        r"(?:not|nothing|isnt|arent|shouldnt be|without being) (?:too|so|very|overly|super|terribly)|(?<!or )less(?! than)|too(?= [a-z]+ ?(?:[,.;!]|$))",
    ),
    (
        DROP,
        rf"forget(?: about)?|never mind|scratch(?= the)|scrap|(?:drop|remove|lose|ditch|cancel|clear) the|ignore|disregard|instead of|rather than|no need (?:for|to)"
        rf"|{_DONT} (?:need|have to|has to|care about|fussed about|bothered about)(?: to)?(?: be)?|neednt(?: be)?|no longer want|not necessarily",
    ),
    (
        NOT,
        rf"{_DONT} (?:want|wanna|like|love|fancy|wear|wears|do|stand|bear|into|keen on|care for|interested in|looking for|after|show|include|(?:a )?(?:big |huge )?fan of)"
        r"|(?:dont|doesnt|shouldnt|mustnt|cant|wont) (?:have|be|contain|come with)|isnt|arent|(?:rather|prefer) not(?: have| wear)?"
        r"|hates?|dislikes?|detests?|loathes?|avoid(?:ing)?|except(?: for)?|exclud(?:e|ing)|other than|apart from|aside from|besides|skip|minus|sans|neither"
        r"|(?:anything|everything|any \w+|all) but|allergic to|(?:sick|tired|bored) of|fed up with|(?:stay|keep|steer) (?:away from|clear of)|free (?:of|from)|no more"
        r"|(?:leave|take|filter|rule) out|get rid of|enough with|pass on",
    ),
    (WONT, r"dont|doesnt|didnt|wont|wouldnt|cant|couldnt|shouldnt|mustnt|havent|never"),
    (
        WANT,
        r"but|though|although|however|(?:i|id|ill|we|she|shed|he|hed) (?:would |do |really |just )*(?:wants?|needs?|likes?|loves?|prefers?)|(?:has|have|needs?|got) to be|must(?: be| have)?"
        r"|looking for|shopping for|show me|find me|give me|get me|(?:do you|you) (?:have|sell|carry|stock|got)|only|just",
    ),
]
_PATTERNS = [(f" {marker} ", re.compile(rf"\b(?:{pattern})\b")) for marker, pattern in _CUES]
# These are markers only when the lexicon has no use for them, as it has in "no-show" and "non-slip".
NEGATING_WORDS = {"no", "not", "non", "without", "nothing", "nor", "zero"}


def marked(text: str) -> str:
    for marker, pattern in _PATTERNS:
        text = pattern.sub(marker, text)
    return text
