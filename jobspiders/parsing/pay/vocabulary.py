"""How currencies and pay periods are written. Every pattern is for lower-case text."""

from collections.abc import Sequence
from typing import NamedTuple

from jobspiders.items import Period


class Currency(NamedTuple):
    # Roughly how many units stand where a US posting has one dollar. It follows local wages, not exchange rates, and
    # only tells an hour's pay from a month's or a year's.
    wage_scale: float
    countries: str
    spellings: str = ""


CURRENCIES = {
    "USD": Currency(1, "US PR GU VI EC SV PA", "us$ $us u$s u.s.$"),
    "EUR": Currency(1, "AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MC ME MT NL PT SI SK", "€ euro euros euroa"),
    "GBP": Currency(1, "GB GG GI IM JE", "£ sterling"),
    "CHF": Currency(1.2, "CH LI", "sfr fr. franken"),
    "CAD": Currency(1, "CA", "c$ ca$ can$ cdn$ cdn $ca $can"),
    "AUD": Currency(1, "AU", "a$ au$ $au"),
    "NZD": Currency(1, "NZ", "nz$"),
    "SGD": Currency(1.3, "SG", "s$ sg$"),
    "HKD": Currency(7, "HK", "hk$"),
    "TWD": Currency(20, "TW", "nt$ ntd"),
    "SEK": Currency(10, "SE"),
    "NOK": Currency(10, "NO"),
    "DKK": Currency(8, "DK"),
    "ISK": Currency(150, "IS"),
    "PLN": Currency(4, "PL", "zł zl złotych"),
    "CZK": Currency(18, "CZ", "kč"),
    "HUF": Currency(250, "HU", "ft forint"),
    "RON": Currency(3.5, "RO", "lei"),
    "BGN": Currency(1.5, "", "лв лв."),
    "RSD": Currency(60, "RS"),
    "UAH": Currency(15, "UA", "₴ грн"),
    "RUB": Currency(50, "RU", "₽ руб"),
    "TRY": Currency(25, "TR", "₺ tl"),
    "ILS": Currency(4, "IL", "₪ nis"),
    "AED": Currency(4, "AE"),
    "SAR": Currency(4, "SA"),
    "QAR": Currency(4, "QA"),
    "EGP": Currency(10, "EG"),
    "ZAR": Currency(10, "ZA"),
    "NGN": Currency(150, "NG", "₦"),
    "KES": Currency(35, "KE", "ksh"),
    "INR": Currency(15, "IN", "₹"),
    "PKR": Currency(50, "PK"),
    "NPR": Currency(15, "NP"),
    "LKR": Currency(40, "LK"),
    "BDT": Currency(20, "BD", "৳ tk taka"),
    "JPY": Currency(100, "JP", "円 yen jp¥"),
    "CNY": Currency(6, "CN", "rmb 元 yuan"),
    "KRW": Currency(1000, "KR", "₩ 원"),
    "PHP": Currency(20, "PH", "₱"),
    "MYR": Currency(2, "MY", "rm"),
    "THB": Currency(18, "TH", "฿ baht บาท"),
    "IDR": Currency(4000, "ID", "rp rp."),
    "VND": Currency(10000, "VN", "₫ vnđ"),
    "BRL": Currency(3, "BR", "r$ reais"),
    "MXN": Currency(12, "MX", "mx$ mex$"),
    "COP": Currency(2000, "CO"),
    "CLP": Currency(600, "CL"),
    "ARS": Currency(600, "AR"),
    "PEN": Currency(2, "PE", "s/"),
}
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD")
PESOS = ("MXN", "COP", "CLP", "ARS")

_OF_COUNTRY = {country: code for code, currency in CURRENCIES.items() for country in currency.countries.split()}

# Each spelling, and the currencies that it may mean.
SPELLINGS: dict[str, tuple[str, ...]] = {
    **{
        spelling: (code,)
        for code, currency in CURRENCIES.items()
        for spelling in (code.lower(), *currency.spellings.split())
    },
    **dict.fromkeys(("$", "dollars"), _DOLLARS + PESOS),
    **dict.fromkeys(("kr", "kr.", "kronor", "kroner"), ("SEK", "NOK", "DKK", "ISK")),
    **dict.fromkeys(("¥", "￥"), ("JPY", "CNY")),
    **dict.fromkeys(("rs", "rs.", "rupees", "₨"), ("INR", "PKR", "NPR", "LKR")),
    "pesos": (*PESOS, "PHP"),
}


def local_currencies(countries: Sequence[str]) -> list[str]:
    """Return the distinct currencies of `countries`, in their order."""
    return list(dict.fromkeys(_OF_COUNTRY[country] for country in countries if country in _OF_COUNTRY))


SEPARATOR = "[.,'’ \xa0\u202f\u2009]"  # of thousands

# A unit, as it follows "per", "/" or the like.
UNITS: dict[Period, str] = {
    "hour": "hours?|hrs?|h|stunde|std|heure|hora|uur|ora|godzinę|godz|timme|tim|timen?|tunti|hod",
    "day": "day|d|diem|tag|jour|j|día|dia|dag|giorno|dzień|md",
    "week": "week|wk|woche|semaine|semana|settimana|tydzień|vecka|uke|uge",
    "month": "month|mo|mth|mon|m|monat|mois|mes|mês|maand|mnd|mese|miesiąc|mies|msc|mc|m-c|månad(?:en)?|mån"
    "|måned(?:en)?|mdr?|kk|měsíc|měs|hó|hónap|ay|lună|luna|bulan|tháng|месяц|мес|місяць|міс|μήνα|mėn|mesiac|mes\\."
    "|месец|mjesec|mesec|kuus|月|เดือน",
    "year": "year|yr|y|annum|anum|jahr|année|an|año|ano|jaar|anno|rok|året|år|vuosi|év|yıl|tahun|năm|год|рік|年",
}
# A word that names the period on its own. The stems take any ending, for compounds such as "Jahresgehalt".
PERIOD_WORDS: dict[Period, str] = {
    "hour": r"hourly|p[./]?h\b|stündlich|stunden(?:lohn|satz)|horaire|uur(?:loon|tarief)|orari[ao]|godzinow|timlön"
    "|timeløn|tuntipalk|時給",
    "day": r"daily|day rate|p[./]?d\b|tagessatz|tjm|journalier|diari[ao]|dagtarief|giornalier|dziennie",
    "week": r"weekly|p[./]?w\b|wöchentlich|hebdomadaire|semanal|wekelijks|tygodniowo",
    "month": r"monthly|p[./]?m\b|pcm\b|monatlich|mtl\b|monats|mensuel|mensual|mensa[li]|mensil[ei]\b|maandelijks"
    "|maand(?:sal|loon|basis)|miesięczn|månads|måneds|månedlig|kuukau|měsíčn|月給|月薪|월급|havi\b|havonta|mesačn|mjesečn"
    "|месечно|לחודש|sebulan|aylık|lunar\b"
    "|bulanan|ежемесячно|μηνια",
    "year": r"annual|yearly|p[./]? ?a\b|jährlich|jahres|annuel|anua[li]|annu[aeio]\b|ral\b|jaarlijks"
    r"|jaar(?:sal|loon|basis)|roczn|årlig|årsl[öø]n|vuodessa|ctc\b|年収|年俸|年薪|연봉|éves\b|yıllık|ročn",
}
