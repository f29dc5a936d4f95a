"""Tells what a figure is for from the words around it."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import ahocorasick


class Purpose(IntEnum):
    """What money is for. A later member has the better claim to be the job's pay."""

    OTHER = 0
    STIPEND = 1
    TOTAL = 2
    UNLABELLED = 3
    PAY = 4
    SALARY = 5


# Whole words, with "_" for a space. A "*" stands for any letters.
_CUES = {
    Purpose.SALARY: """
        base basic salary salaries salaried wage wages pay_range* pay_rate* pay_band* pay_scale hiring_range hourly_rate
        hourly_pay hourly_range day_rate daily_rate rate_of_pay annual_pay annual_range starting_pay fixed
        *gehalt* *gehält* *lohn fixum tagessatz stundensatz salaire* salarial* fixe tjm salario* sueldo* fijo
        *salaris* *loon uurtarief ral stipendio salário* wynagrodzeni* widełki *lön lönen lönespann* löneintervall
        *lønn lønn* *løn lønnen lønramme *palkka* mzda 年収 年俸 月給 給与 時給
    """,
    Purpose.PAY: """
        pay pays paying paid compensat* comp remuneration renumeration earn rate range ctc package gross
        *vergütung* *entgelt* verdienst bezahlung brutto* rémunér* fourchette brut bruts remuneraci* retribuci*
        compensaci* rango banda bruto brutos verdien verdient retribu* compenso lordi lorda remuneração faixa stawk*
        zarobki netto
    """,
    Purpose.TOTAL: """
        ote otes on-target on_target total_comp* total_cash total_target* total_annual total_earning* total_pay
        total_package total_rewards total_remuneration earning_potential earnings target_earning* tc *zielgehalt
        zieleinkommen
    """,
    Purpose.STIPEND: "stipend stipends gratification bolsa *stagevergoeding beca indemnité_de_stage",
    Purpose.OTHER: """
        *bonus* commission* variable variabel* incentive* equity stock rsu rsus shares options sign-on signing referral*
        *budget* allowance* reimburs* subsid* credit credits voucher* gift* discount* relocat* housing rent tuition
        learning_and learning_& l&d education_fund professional_development wellness wellbeing well-being gym fitness
        fertility adoption surrogacy family-forming family_planning family_building childcare commut* lunch* meal meals
        home_office home-office equipment phone internet insurance coverage deductible hsa fsa hra 401* pension
        retirement match matches matching contribut* donat* scholarship* prize* award awards grant grants loan* debt
        raised raise funding funded valuation valued invest* revenue* arr mrr acv acvs tcv gmv aum quota* deal deals
        contracts contract_value* contract_size* sales_of in_sales sales_target* pipeline bookings spend spending
        turnover profit* saving* save saves saved cost costs fee fees fine fines price* worth assets transaction*
        purchase* orders accounts portfolio* projects project_size* project_value* claims payment_requirement
        premium* differential* threshold* per_diem minimum_wage customers users clients employees_worldwide
        *prämie* *zuschuss* *zulage* umsatz* *gutschein* provision weiterbildung* prime primes chiffre_d* levée
        restaurant bono facturación presupuesto ayuda omzet *kostenvergoeding thuiswerk* fatturato buoni vale auxílio
        faturamento budżet* premia dofinansowani* *bidrag* omsättning omsetning omsætning
    """,
}

# What comes with pay, or is left out of it, does not say what the figure is: "salary (excluding bonus): $90,000".
_ASIDE = re.compile(
    r"\([^()]*\)"
    r"|(?:\+|\b(?:plus|excl\w*|inclu\w*|before|in addition to|on top of|eligible|zzgl|hors)\b)"
    r"[^:;(]{0,80}?(?=[:;(]|,? (?:is|are|the|we|you|this|ranges?)\b)"
    r"|(?:&|,|/|\band\b) ?(?:equity|bonus(?:es)?|benefits|incentives)(?=:|$|,| &| and)"
)
_WITH_VARIABLE = re.compile(
    r"(?:\binclu[ds]\w+|\binkl\w*\.?|\(base (?:salary |pay )?(?:\+|plus|and)) (?:\w+ ){0,3}(?:commission|variab)"
)
# The words that name a figure end where something else is added to it.
_NAME = re.compile(r"\.? ?\(?((?:(?!(?:plus|and|with|or|und|et|y|en|e|zzgl|depending|based)\b)[\w&'’-]+ ?){1,5})(:?)")
_NEAR = 35


def purpose_after(lower: str, end: int) -> Purpose | None:
    """What the words that follow a figure call it: "$2,000 learning budget"."""
    name = _NAME.match(lower, end, end + 60)
    if not name or name[2] or "eligib" in name[1] or lower.startswith(". ", end):
        return None
    purposes = [purpose for _, purpose in _cues(name[1])]
    if purposes and purposes[0] is Purpose.PAY and Purpose.OTHER in purposes:
        return Purpose.OTHER
    return purposes[0] if purposes else None


def purpose_before(words: str, *, is_range: bool) -> Purpose | None:
    """What the words that lead up to a figure call it: "The base salary for this role is"."""
    cues = _cues(words)
    if len({purpose for _, purpose in cues} - {Purpose.PAY}) > 1 or (cues and "(" in words):
        if _WITH_VARIABLE.search(words) and "not inclu" not in words:
            return Purpose.TOTAL
        plain = _ASIDE.sub("", words)
        if plain_cues := _cues(plain):
            if "(ote" in words or "(on-target" in words:
                return Purpose.TOTAL
            words, cues = plain, plain_cues
    if not cues:
        return None
    end, purpose = cues[-1]
    for earlier_end, earlier in reversed(cues[:-1]):
        if purpose is Purpose.OTHER and is_range and len(words) - end > _NEAR:
            end, purpose = earlier_end, earlier
        elif purpose is Purpose.PAY and (earlier is not Purpose.OTHER or end - earlier_end < 14):
            end, purpose = earlier_end, earlier  # "bonus range" and "OTE for this role is in the range"
        elif end - earlier_end < 14 and (earlier, purpose) in _QUALIFIED:
            return earlier
        else:
            break
    return purpose


_QUALIFIED = {(Purpose.TOTAL, Purpose.SALARY), (Purpose.OTHER, Purpose.STIPEND)}


def mentions_other_money(words: str) -> bool:
    return any(purpose is Purpose.OTHER for _, purpose in _cues(words))


def _cues(words: str) -> list[tuple[int, Purpose]]:
    """Where each cue ends, and what it points to. Of cues that overlap, the longest counts."""
    cues: list[tuple[int, Purpose]] = []
    last_start = last_end = -1
    for start, end, purpose in _whole_words(words):
        if start <= last_start and cues:
            cues.pop()
        elif start < last_end:
            continue
        cues.append((end, purpose))
        last_start, last_end = start, end
    return cues


def _whole_words(words: str) -> Iterator[tuple[int, int, Purpose]]:
    for last, (length, any_before, any_after, purpose) in _automaton().iter(words.replace("\xa0", " ")):
        start, end = last + 1 - length, last + 1
        if (any_before or not words[start - 1 : start].isalpha()) and (any_after or not words[end : end + 1].isalpha()):
            yield start, end, purpose


@cache
def _automaton() -> "ahocorasick.Automaton":
    import ahocorasick

    automaton = ahocorasick.Automaton()
    for purpose, cues in _CUES.items():
        for cue in cues.split():
            word = cue.strip("*").replace("_", " ")
            automaton.add_word(word, (len(word), cue.startswith("*"), cue.endswith("*"), purpose))
    automaton.make_automaton()
    return automaton
