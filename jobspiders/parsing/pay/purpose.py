"""Tell what a figure is for from the words around it."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache

from ahocorasick_rs import AhoCorasick

from jobspiders.parsing.pay.figures import Figure
from jobspiders.patterns import lazy_compile


class Purpose(IntEnum):
    """What a sum of money is for. A higher value is more likely to be the job's pay."""

    OTHER = 0
    STIPEND = 1
    TOTAL = 2
    UNLABELLED = 3
    HINTED = 4
    PAY = 5
    SALARY = 6


# Whole words, with "_" for a space. A "*" stands for any letters.
_CUES = {
    Purpose.SALARY: """
        base basic_pay salary salaries salaried wage wages pay_range* pay_rate* pay_band* pay_scale
        hiring_range hourly_rate* hourly_pay hourly_range day_rate daily_rate rate_of_pay annual_pay
        annual_range starting_pay fixed_pay *gehalt* *gehält* *lohn fixum tagessatz stundensatz salaire*
        salarial* fixe tjm salario* sueldo* fijo *salaris* *loon uurtarief ral stipendio salário*
        wynagrodzeni* widełki fizetés* bér bruttó_bér maaş* ücret* salariu* gaji lương plat plata plaća
        заплата שכר зарплат* заробітн* оклад μισθ* 月薪 年薪 薪资 연봉 월급 เงินเดือน atlyginim* palk alga *lön lönen
        lönespann* löneintervall *lønn lønn* *løn lønnen lønramme *palkka* mzda 年収 年俸 月給 給与 時給
    """,
    Purpose.PAY: """
        gratification bolsa stagevergoeding budgeted budget_for_this pro_rata paid_internship pay pays paying
        compensat* comp remuneration renumeration earn earning ctc *vergütung* *entgelt* verdienst bezahlung brutto*
        rémunér* brut bruts remuneraci* retribuci* compensaci* bruto brutos verdien verdient retribu* compenso lordi
        lorda remuneração stawk* zarobki netto
    """,
    Purpose.HINTED: """
        paid rate rates range ranges ranging package gross hourly fourchette rango banda faixa internal_equity
        pay_equity
    """,
    Purpose.TOTAL: """
        ote otes on-target on_target total_comp* total_cash total_target* total_annual total_earning* total_pay
        total_salary total_package total_remuneration earning_potential earnings target_earning* tc *zielgehalt
        zieleinkommen
    """,
    Purpose.STIPEND: "stipend stipends beca",
    Purpose.OTHER: """
        *bonus* commission* variable variabel* incentive* equity stock rsu rsus shares options sign-on signing
        referral* *budget* allowance* reimburs* subsid* credit credits voucher* gift* discount* relocat* housing rent
        tuition learning_and learning_& l&d education_fund professional_development wellness wellbeing well-being gym
        fitness fertility adoption surrogacy family-forming family_planning family_building childcare commut* lunch*
        meal meals home_office home-office equipment phone internet insurance coverage deductible hsa fsa hra 401*
        pension retirement match matches matching contribut* donat* scholarship* prize* award awards grant grants
        loan* debt raised raise funding funded valuation valued invest* revenue* arr mrr acv acvs tcv gmv aum
        salary_sacrifice on-call on_call lifetime sold sell selling close closed manage managed managing paid_media
        quota* deal deals closing contracts contract_value* contract_size* sales_of in_sales sales_target* pipeline
        bookings spend spending turnover profit* saving* save saves saved cost costs fees fine fines price* worth
        assets transaction* purchase* orders accounts portfolio* projects project_size* project_value* claims
        payment_requirement premium* differential* threshold* customer_base client_base user_base run_rate life ad&d
        disability coworking co-working conference* books travel *prämie* *zuschuss* *zulage* umsatz* *gutschein*
        provision weiterbildung* prime primes chiffre_d* levée restaurant bono facturación presupuesto ayuda omzet
        *kostenvergoeding thuiswerk* fatturato overtime call-out callout weighting standby stand-by callback call-back
        call_pay uplift supplement increment* raises pay_increase* pay_rise salary_increase* wage_increase*
        per_diem_of per_diem_allowance state_minimum_wage federal_minimum_wage hazard_pay holiday_pay severance
        mileage gratuit* *zuschlag* buoni vale auxílio faturamento budżet* premia dofinansowani* *bidrag* omsättning
        omsetning omsætning
        training_pay training_rate duty_pay*
    """,
}
_ALL_CUES = [(cue, purpose) for purpose, cues in _CUES.items() for cue in cues.split()]

# What comes with pay, or is left out of it, does not say what the figure is: "salary (excluding bonus): $90,000".
_ASIDE = lazy_compile(
    r"\((?!ote|on.target)[^()]*\)"
    r"|(?:\+|\b(?:plus|excl\w*|inclu\w*|before|in addition to|on top of|eligible|zzgl|inkl\w*|hors)\b)"
    r"[^:;(]{0,80}?(?=[:;(]|,? (?:is|are|the|we|you|this|ranges?|will)\b)"
    r"|\b(?:for|of) (?:this|the|an?|our) [^:;(]{0,60}?(?:\b(?:role|position|job)\b|(?= (?:is|ranges|will be)\b))"
    r"|(?:&|,|/|\band\b) ?(?:equity|bonus(?:es)?|benefits|incentives)(?=:|$|,| &| and)"
)
_WITH_VARIABLE = lazy_compile(
    r"(?<!not )(?:\binclu(?:ding|sive)|\bin[ck]l\b\.?|\binklusive|\(base (?:salary |pay )?(?:\+|plus|and))"
    r" (?:[\w-]+ ){0,3}(?:commission|variab|bonus|provision)"
)
_WITH_VARIABLE_AFTER = lazy_compile(
    r" \(?(?:total\b|all.in\b|(?:with|including|in[ck]l\w*\.?) (?:commission|variab|bonus))"
)
_PLUS_EXTRAS = lazy_compile(r" ?(?:(?:\+|plus|•) ?(?:\w+ )?(?:equity|bonus|commission|benefits|super)|\(?doe\b)")
# Benefits that are a share of pay or that depend on it, and what others earn.
_NOT_THIS_PAY = lazy_compile(
    r"(?:%|\dx| times)(?: of)?(?: your| annual| base| weekly)* (?:salary|pay),? (?:up to|capped)[a-z ]*$"
    r"|\b(?:staff|employees|workers|people|customers|clients|families|those|members) (?:who )?earn\w* [a-z ]*$"
    r"| (?:under|below|less than) $"
    r"|\bour (?:\w+ ){0,2}\w+s (?:\w+ )?earn [a-z ]*$"
)
_LINKING_WORDS = lazy_compile(
    r"(?:[\W\d]|\b(?:of|is|are|in|the|at|from|between|up|to|a|an|per|year|annual\w*|target\w*|rang\w+|value\w*|size\w*"
    r"|typical\w*|averag\w+|potential|opportunity|package|plan|program|amount|von|bis|zu|de|entre)\b)*+"
)
_ADDED = lazy_compile(
    r"(?:\+|\b(?:plus|additional|extra|another|further|adds?|added|(?:increase[sd]?|rises?|up) by|zzgl\."
    r"|zusätzlich))(?: an?| up to)? ?$"
)
_EXTRA = lazy_compile(
    r"\ban (?:additional|extra) $|\bplus (?:(?!base|salary|pay|wage|ote|total)[a-z-]+ ){1,4}(?:of|worth) (?:up to )?$"
)
# A sum that is compared with the pay, or paid for some hours only, comes on top of it: "$3 an hour more".
_ON_TOP = lazy_compile(
    r" ?\(?(?:more\b(?! than [^a-z])|extra\b|higher\b|additional\b(?! \w)|on top\b|(?:above|over) (?:the |your "
    r"|their )?(?:base|regular|standard|normal|usual)"
    r"|in addition to (?:the |your |their )?(?:base|regular|hourly|salary|pay)|(?:pay |salary )?(?:increase|rise"
    r"|bump)\b"
    r"|(?:for|on|when|while|during) (?:\w+ ){0,2}(?:on[- ]call|standby|in charge|precept\w*))"
)
# The words that name a figure end where something else is added to it.
_NAME = lazy_compile(
    r" ?\(?((?:(?!(?:plus|and|with|or|und|et|y|en|e|zzgl|depending|based|excl\w*|in[ck]l\w*|before|hors|más|più"
    r"|we|you|this|which|that)\b)\w[\w&'’-]* ?){1,5})([:$€£]?)"
)
# In characters: how far a cue reaches, and how close two must end to make one name, as in "bonus pay".
_NEAR, _ADJOINING = 35, 14
_QUALIFIED = {(Purpose.TOTAL, Purpose.SALARY), (Purpose.OTHER, Purpose.STIPEND)}


def purpose_in_sentence(lower: str, start: int, figure: Figure) -> Purpose:
    """Return a figure's purpose from the words on both sides of it. Those before it begin at `start`."""
    words = lower[start : figure.start]
    if _ON_TOP.match(lower, figure.end) or _EXTRA.search(words[-60:]):
        return Purpose.OTHER
    before = purpose_before(words, is_range=figure.is_range)
    after = purpose_after(lower, figure.end, is_labelled=before >= Purpose.PAY)
    if after in (Purpose.OTHER, Purpose.SALARY, Purpose.TOTAL):
        return after
    if before is Purpose.OTHER or (not figure.is_range and _ADDED.search(words[-24:])):
        return Purpose.OTHER
    if before is not Purpose.SALARY and _WITH_VARIABLE_AFTER.match(lower, figure.end):
        return Purpose.TOTAL
    if before is Purpose.UNLABELLED and _PLUS_EXTRAS.match(lower, figure.end):
        return Purpose.HINTED
    if after is Purpose.STIPEND or (before in (Purpose.UNLABELLED, Purpose.HINTED) and after is not Purpose.UNLABELLED):
        return after
    return before


def purpose_after(lower: str, end: int, *, is_labelled: bool = False) -> Purpose:
    """Return a figure's purpose from the words that follow it, as in "$2,000 learning budget"."""
    name = _NAME.match(lower, end, end + 60)
    if not name or "eligib" in name[1]:
        return Purpose.UNLABELLED
    if name[2] == ":" or (name[2] and is_labelled):  # the label of the next figure: "Base $60,000 OTE $120,000"
        return Purpose.UNLABELLED
    purposes = [purpose for _, purpose in _cues(name[1])]
    if Purpose.OTHER in purposes and purposes[0] not in (Purpose.SALARY, Purpose.TOTAL):
        return Purpose.OTHER
    return next((purpose for purpose in purposes if purpose is not Purpose.HINTED), Purpose.UNLABELLED)


@lru_cache(maxsize=4096)  # an employer repeats its sentences from posting to posting
def purpose_before(words: str, *, is_range: bool) -> Purpose:
    """Return a figure's purpose from the words before it, as in "The base salary for this role is"."""
    cues = _cues(words)
    if cues and cues[-1][1] >= Purpose.PAY and _NOT_THIS_PAY.search(words[-60:]):
        return Purpose.OTHER
    # In "salary + bonus (up to €15k)" the bracket belongs to the last thing named.
    in_brackets = not is_range and words.rfind("(") > words.rfind(")")
    if len(cues) > 1 and not in_brackets and any(purpose <= Purpose.TOTAL for _, purpose in cues):
        if _WITH_VARIABLE.search(words):
            return Purpose.TOTAL
        if plain_cues := _cues(plain := _ASIDE.sub("", words)):
            words, cues = plain, plain_cues
    return _deciding_purpose(cues, words, is_range=is_range) if cues else Purpose.UNLABELLED


def _deciding_purpose(cues: list[tuple[int, Purpose]], words: str, *, is_range: bool) -> Purpose:
    """Return the purpose of the last cue, unless it is vague, far from the figure, or part of a longer name."""
    end, purpose = cues[-1]
    for earlier_end, earlier in reversed(cues[:-1]):
        adjoins = end - earlier_end < _ADJOINING
        if adjoins and (earlier, purpose) in _QUALIFIED:
            return earlier
        is_incidental = purpose is Purpose.OTHER and is_range and _is_incidental(words[end:], earlier)
        is_vague = purpose is Purpose.HINTED or (purpose is Purpose.PAY and (adjoins or earlier > Purpose.OTHER))
        if not (is_incidental or is_vague):
            break
        if earlier is not Purpose.HINTED:
            end, purpose = earlier_end, earlier
    return purpose


def _is_incidental(between: str, earlier: Purpose) -> bool:
    """Return whether a word for other money is incidental: "the salary, if you relocate to Seattle, is"."""
    if _LINKING_WORDS.fullmatch(between):
        return False
    return len(between) > _NEAR or (earlier is Purpose.SALARY and between.endswith((" is ", ": ", " between ")))


def mentions_other_money(words: str) -> bool:
    """Return whether the words name money that is not pay, such as a bonus or a budget."""
    return any(purpose is Purpose.OTHER for _, purpose in _cues(words))


def _cues(words: str) -> list[tuple[int, Purpose]]:
    """Return where each cue word ends, and the purpose that it suggests. Of overlapping cues, the longest counts."""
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
    for index, start, end in _automaton().find_matches_as_indexes(words.replace("\xa0", " "), overlapping=True):
        cue, purpose = _ALL_CUES[index]
        starts_well = cue[0] == "*" or not words[start - 1 : start].isalpha()
        if starts_well and (cue[-1] == "*" or not words[end : end + 1].isalpha()):
            yield start, end, purpose


@cache
def _automaton() -> AhoCorasick:
    return AhoCorasick(cue.strip("*").replace("_", " ") for cue, _ in _ALL_CUES)
