"""A name for each creature that the player may get to know."""

BEGINNINGS = (
    "Ad", "Alm", "Bar", "Bel", "Bim", "Bod", "Bram", "Bur", "Cal", "Cin", "Clov", "Cob", "Dab", "Dil",
    "Dor", "Dun", "Eld", "Emb", "Fen", "Fil", "Flin", "Gal", "Gil", "Gor", "Haz", "Hob", "Hol", "Ink",
    "Jun", "Kes", "Kip", "Lar", "Lin", "Lum", "Mar", "Mil", "Mos", "Mur", "Net", "Nib", "Od", "Or", "Peb",
    "Pim", "Pod", "Quil", "Ros", "Rud", "Sed", "Sor", "Tam", "Tans", "Tib", "Tuf", "Um", "Vel", "Wil",
    "Wim", "Yar", "Zin",
)  # fmt: skip
ENDINGS = (
    "a", "an", "ary", "el", "ella", "en", "er", "et", "etta", "ey", "ia", "ik", "il", "in", "ina", "io",
    "is", "ka", "kin", "let", "ling", "o", "ock", "on", "ora", "ow", "u", "us", "wick", "y",
)  # fmt: skip
NAMES = len(BEGINNINGS) * len(ENDINGS)
STRIDE = 1111  # shares no factor with NAMES, so neighbours sound unlike and none repeats


def given_name(number: int, salt: int) -> str:
    """Different numbers have different names."""
    beginning, ending = divmod((number + salt) * STRIDE % NAMES, len(ENDINGS))
    return BEGINNINGS[beginning] + ENDINGS[ending] + (f" {number // NAMES + 1}" if number >= NAMES else "")
