import pytest

from jobspiders.parsing.pay.selection import find_pay
from jobspiders.parsing.text import Prose


def read(text, countries=""):
    pay = find_pay(Prose(text), countries.split())
    return pay and (pay.min, pay.max, pay.currency, pay.period)


SPELLINGS = [
    ("Annual range $132,000—$168,000 USD", 132000, 168000, "USD", "year"),
    ("$31.50 to $38 an hour", 31.5, 38, "USD", "hour"),
    ("€52.000 - €64.000 per year", 52000, 64000, "EUR", "year"),
    ("CHF 105'000 - 120'000 p.a.", 105000, 120000, "CHF", "year"),
    ("CA$88,000 - CA$101,000 a year", 88000, 101000, "CAD", "year"),
    ("£41,000 per annum", 41000, 41000, "GBP", "year"),
    ("USD 140,000+ a year", 140000, None, "USD", "year"),
    ("Up to £520 a day", None, 520, "GBP", "day"),
    ("₹9,00,000 - ₹14,00,000 per annum", 900000, 1400000, "INR", "year"),
    ("CTC: 12-18 LPA", 1200000, 1800000, "INR", "year"),
    ("Salary: Rs. 25,000 per month", 25000, 25000, "INR", "month"),
    ("Salary: ₹35L – ₹1.2Cr", 3500000, 12000000, "INR", "year"),
    ("Salary: $120-150k", 120000, 150000, "USD", "year"),
    ("Salary: $120k-150", 120000, 150000, "USD", "year"),
    ("Salary: £60-70,000", 60000, 70000, "GBP", "year"),
    ("Compensation: $600K - $1.2M", 600000, 1200000, "USD", "year"),
    ("The base salary range is 148,000 USD - 235,750 USD.", 148000, 235750, "USD", "year"),
    ("$95,000/yr - $125,000/yr", 95000, 125000, "USD", "year"),
    ("USD $89,100.00 - USD $162,800.00 /Yr.", 89100, 162800, "USD", "year"),
    ("Pay is between $24 and $29.75 per hour.", 24, 29.75, "USD", "hour"),
    ("Salary: $90000-$110000", 90000, 110000, "USD", "year"),
    ("Salary:$90,000.00 -- $110,000.00 Annually", 90000, 110000, "USD", "year"),
    ("Salary: $ 90,000 ‒ $ 110,000 (CAD)", 90000, 110000, "CAD", "year"),
    ("Salary: $90,000 - $110,000 per year CAD", 90000, 110000, "CAD", "year"),
    ("Salary: A$130k–150k + super", 130000, 150000, "AUD", "year"),
    ("S$6,000 - S$8,500 monthly", 6000, 8500, "SGD", "month"),
    ("Rate: £450-£550 p/d outside IR35", 450, 550, "GBP", "day"),
    ("£12.60ph", 12.6, 12.6, "GBP", "hour"),
    ("Salary from £38,000 depending on experience", 38000, None, "GBP", "year"),
    ("Pay starts at $19.25/hr", 19.25, None, "USD", "hour"),
    ("Salary up to €85k plus bonus", None, 85000, "EUR", "year"),
    ("Salary: $100,000+ bonus", 100000, 100000, "USD", "year"),
    ("Salary (USD): 70,000 - 90,000", 70000, 90000, "USD", "year"),
    ("Salary: 120-150k", 120000, 150000, None, "year"),
    ("Pay range: 22.50 - 28.00 USD Hourly", 22.5, 28, "USD", "hour"),
    ("年収 600万円〜900万円", 6000000, 9000000, "JPY", "year"),
    ("Salary: ¥8M - ¥12M", 8000000, 12000000, "JPY", "year"),
]
LANGUAGES = [
    ("2.900 € brutto monatlich", 2900, 2900, "EUR", "month"),
    ("Jahresgehalt zwischen 60.000 und 75.000 Euro", 60000, 75000, "EUR", "year"),
    ("Gehalt: 55.000,- bis 65.000,- € brutto/Jahr", 55000, 65000, "EUR", "year"),
    ("Das Mindestgehalt beträgt EUR 3.175,50 brutto pro Monat (14x).", 3175.5, None, "EUR", "month"),
    ("Ein Bruttomonatsgehalt ab € 3.400,-- auf Vollzeitbasis", 3400, None, "EUR", "month"),
    ("Stundenlohn von 15,50 € und 30 Tage Urlaub", 15.5, 15.5, "EUR", "hour"),
    ("Vergütung: 16 €/Std. bei 20 Stunden pro Woche", 16, 16, "EUR", "hour"),
    ("Ausbildungsvergütung: 1.050 € im Monat", 1050, 1050, "EUR", "month"),
    ("Gehalt: 70-85 TEUR", 70000, 85000, "EUR", "year"),
    ("46 000 € à 54 000 € brut par an", 46000, 54000, "EUR", "year"),
    ("Rémunération : entre 45 et 55K€ selon profil", 45000, 55000, "EUR", "year"),
    ("Salaire : 40k€ - 48k€ fixe + 10k€ de variable", 40000, 48000, "EUR", "year"),
    ("TJM : 500-600 € HT", 500, 600, "EUR", "day"),
    ("Salaire : 28,50 $ CAD de l’heure", 28.5, 28.5, "CAD", "hour"),
    ("Gratification : 1 200 € par mois", 1200, 1200, "EUR", "month"),
    ("Salario: entre 30.000 y 36.000 € brutos anuales", 30000, 36000, "EUR", "year"),
    ("Sueldo: $35,000 a $45,000 MXN mensuales", 35000, 45000, "MXN", "month"),
    ("Een salaris tussen € 3.500,- en € 4.800,- bruto per maand", 3500, 4800, "EUR", "month"),
    ("Salaris van minimaal € 3.200 en maximaal € 4.600 op basis van 40 uur per week", 3200, 4600, "EUR", "month"),
    ("RAL 32.000 - 38.000 €", 32000, 38000, "EUR", "year"),
    ("Retribuzione da 28.000 € a 34.000 € lordi annui", 28000, 34000, "EUR", "year"),
    ("Salário: R$ 7.500,00 a R$ 9.000,00 por mês", 7500, 9000, "BRL", "month"),
    ("Wynagrodzenie: 18 000 - 24 000 PLN netto + VAT (B2B)", 18000, 24000, "PLN", "month"),
    ("Stawka od 120 do 160 zł/h", 120, 160, "PLN", "hour"),
    ("Widełki: 12-16 tys. zł brutto miesięcznie", 12000, 16000, "PLN", "month"),
    ("Lön: 42 000–50 000 SEK/mån", 42000, 50000, "SEK", "month"),
    ("Årslønn fra NOK 650 000 til 780 000", 650000, 780000, "NOK", "year"),
    ("Løn: 45.000 - 52.000 DKK om måneden", 45000, 52000, "DKK", "month"),
    ("Palkka 4 200–5 000 €/kk", 4200, 5000, "EUR", "month"),
    ("Rémunération : 45/55K€", 45000, 55000, "EUR", "year"),
    ("Mindestens 14 € die Stunde", 14, None, "EUR", "hour"),
    ("Stagevergoeding van €500 per maand", 500, 500, "EUR", "month"),
]
LAYOUTS = [
    ("Minimum: $84,000\nMaximum: $126,000", 84000, 126000, "USD", "year"),
    ("Minimum Salary\n$84,000.00\nMaximum Salary\n$126,000.00", 84000, 126000, "USD", "year"),
    ("Pay Range Minimum:\n$21.10\nPay Range Maximum:\n$33.40", 21.1, 33.4, "USD", "hour"),
    ("Salary\nMin: $60,000\nMid: $75,000\nMax: $90,000", 60000, 90000, "USD", "year"),
    ("Min: $70,000.00 Mid: $85,000.00 Max: $100,000.00", 70000, 100000, "USD", "year"),
    ("Low: $20.00 - Mid: $25.00 - High: $30.00 per hour", 20, 30, "USD", "hour"),
    ("Pay range: $70,000 - $85,000 - $100,000", 70000, 100000, "USD", "year"),
    ("Salary: $70,000 - $85,000 - 401k match", 70000, 85000, "USD", "year"),
    ("Salary: $70,000 - $85,000\n- $120,000 OTE", 70000, 85000, "USD", "year"),
    ("Salary range\n$70,000\n-\n$95,000", 70000, 95000, "USD", "year"),
    ("Base pay\nLow\nHigh\nDenver\n$90,000\n$120,000\nBoston\n$99,000\n$132,000", 90000, 132000, "USD", "year"),
    ("Pay Range (hourly)\n$130—$190 USD", 130, 190, "USD", "hour"),
    ("Monthly pay range\n$7,000—$9,000 USD", 7000, 9000, "USD", "month"),
    ("Annual Salary:\n$45—$55 USD", 45, 55, "USD", "hour"),
    ("Pay range\n$5,000—$5,500 USD", 5000, 5500, "USD", None),
    ("Salary: $3,100 bi-weekly", 3100, 3100, "USD", None),
    ("Pay: $25 - $30, paid weekly", 25, 30, "USD", "hour"),
    ("Compensation & equity\n$100,000 to $140,000 a year.", 100000, 140000, "USD", "year"),
    ("Base pay by zone\nZone 1\n$150,000—$190,000 USD\nZone 2\n$135,000—$171,000 USD", 135000, 190000, "USD", "year"),
    ("Salary: $150k-$180k in Austin. The range elsewhere is $130k-$160k.", 130000, 180000, "USD", "year"),
    ("Base pay goes from $98,000/year in our lowest market up to $170,000/year.", 98000, 170000, "USD", "year"),
    ("Yearly compensation is as follows:\nIreland: 70.000 EUR.\nSpain: 61.000 EUR.", 61000, 70000, "EUR", "year"),
    ("Interns receive a stipend of $6,000 per month.", 6000, 6000, "USD", "month"),
    ("Stipend: ₹20,000 per month", 20000, 20000, "INR", "month"),
    ("Benefits\nStock options\n$140,000 - $170,000", 140000, 170000, "USD", "year"),
    ("Salary: $95,000 (min) - $125,000 (max)", 95000, 125000, "USD", "year"),
    ("Salary range: 100, 000 - 120, 000 USD", 100000, 120000, "USD", "year"),
    ("The salary is $99k in Boston and $90k elsewhere.", 90000, 99000, "USD", "year"),
    ("Compensation\n$180K + Offers Equity", 180000, 180000, "USD", "year"),
    ("Hourly: $18-22", 18, 22, "USD", "hour"),
]
AMONG_OTHER_MONEY = [
    ("Salary US$96k - $118k. You will meet customers daily.", 96000, 118000, "USD", "year"),
    ("Base US$80,000-$90,000 a year; OTE $160,000-$180,000", 80000, 90000, "USD", "year"),
    ("Our top sellers typically earn over $200,000 a year. We pay $60,000.", 60000, 60000, "USD", "year"),
    ("Our drivers earn $30 an hour. You will earn $45 an hour.", 45, 45, "USD", "hour"),
    ("A $2,000 learning budget. Salary US$110,000 to $125,000 a year.", 110000, 125000, "USD", "year"),
    ("$150k OTE ($75k base)", 75000, 75000, "USD", "year"),
    ("OTE: $140,000-$160,000\nBase salary: $70,000", 70000, 70000, "USD", "year"),
    ("On-target earnings are $140,000-$160,000.", 140000, 160000, "USD", "year"),
    ("Salary: $70,000, or $120,000 with commission", 70000, 70000, "USD", "year"),
    ("Salary: $70,000-$80,000. Total compensation: $100,000-$120,000.", 70000, 80000, "USD", "year"),
    ("The salary range (excluding bonus and equity): $150,000-$180,000", 150000, 180000, "USD", "year"),
    ("In addition to equity, the pay for this role is $150,000.", 150000, 150000, "USD", "year"),
    ("Total pay also includes equity and benefits:\n$99,000—$99,000 USD", 99000, 99000, "USD", "year"),
    ("Salary: $120,000-$140,000 Bonus: $40,000-$50,000", 120000, 140000, "USD", "year"),
    ("Salary range: $120,000-$140,000\nEquity range: $60,000-$90,000", 120000, 140000, "USD", "year"),
    ("Pay: $26/hr + $10/hr on nights", 26, 26, "USD", "hour"),
    ("Salary: $90,000 and a $30,000 signing bonus", 90000, 90000, "USD", "year"),
    ("Salary £30,000 - £35,000 + £5,000 car allowance", 30000, 35000, "GBP", "year"),
    ("Salary: $100,000 - $130,000 - bonus eligible", 100000, 130000, "USD", "year"),
    ("Salary: $100,000 - $130,000 excluding bonus", 100000, 130000, "USD", "year"),
    ("Salary: $100,000 - 10% bonus", 100000, 100000, "USD", "year"),
    ("Salary: $100,000 and 401k", 100000, 100000, "USD", "year"),
    ("Pay: $22 and 25 days of leave", 22, 22, "USD", "hour"),
    ("The salary range for this Investment Analyst role is $90,000-$110,000.", 90000, 110000, "USD", "year"),
    ("The base pay for this Revenue Manager is $95,000.", 95000, 95000, "USD", "year"),
    ("Salary: $80,000 - $95,000 for a candidate with travel experience", 80000, 95000, "USD", "year"),
    ("Base Salary $60,000 OTE $120,000", 60000, 60000, "USD", "year"),
    ("Base Pay:\n$90,000—$110,000 USD\nBonus Target\n$30,000—$40,000 USD", 90000, 110000, "USD", "year"),
    ("The salary for those who relocate to Seattle is $150,000 - $170,000.", 150000, 170000, "USD", "year"),
    ("The budget for this role is $90,000 - $110,000.", 90000, 110000, "USD", "year"),
    ("Close deals of $50k-$150k. We pay $45 an hour.", 45, 45, "USD", "hour"),
]


@pytest.mark.parametrize("case", SPELLINGS + LANGUAGES + LAYOUTS + AMONG_OTHER_MONEY, ids=lambda case: case[0])
def test_reads_pay(case):
    assert read(case[0]) == case[1:]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Competitive",
        "401k with a 4% match",
        "Competitive salary, 401k",
        "We raised $30M and serve 200-300 clinics",
        "We raised $750,000 last year.",
        "Competitive salary and $300/month towards your bike",
        "Competitive salary\n$500/month for your dependants",
        "Compensation and benefits\n$1,500 per year for anything that helps you grow",
        "Compensation\nCompetitive salary\n$1,500 a month rent stipend",
        "We pay $250 a month for your desk",
        "Company-paid basic life insurance of $50,000",
        "Up to $20,000 a year in fertility support",
        "Tuition reimbursement of up to $25,000 per year",
        "Sign-on bonus: $15,000 - $25,000",
        "Signing bonuses:\n$15,000 - $25,000",
        "Carry a quota of $600k-$900k per year",
        "You have closed $50k-$250k deals",
        "Experience with deal sizes in the range of $50,000 to $200,000",
        "Our customers save $40,000 a year",
        "Manage a budget of €200.000 - €500.000 per year",
        "A wide range of homes, some above $400,000",
        "We pay 40,000 drivers every week",
        "Competitive pay in a team of 10,000-15,000 people",
        "Salary reviews: 2 per year",
        "Paid leave: 20-25 per year",
        "Salary is reviewed in 2026-2027",
        "A shift differential of $8 per hour",
        "$25/day for lunch",
        "Attraktives Gehalt und 50 € monatlich für Sport",
        "1.500 € Weiterbildungsbudget pro Jahr",
        "Tickets restaurant de 9 € par jour",
        "Annual Salary:\n$1—$1 USD",
        "Try 30 new tools a year with PHP 8",
        "Salary: competitive. Tech: PHP 8, Python 3.12",
        "Salary: DOE, Austin, TX 78701",
        "Pay for the right person. Call 555-0100",
        "We helped our members earn $85+ million.",
        "Life cover at 2x base salary up to $500,000",
        "Free care for those with a salary under $60,000",
        "Salary sacrifice: bikes up to £3,000",
        "On-call pay: $300 per week",
        "You have managed $100k+ per month in paid media",
        "Competitive salary + company bonus (up to 15K€ per year)",
        "9" * 5000,
        "$" * 5000,
    ],
    ids=lambda text: text[:70],
)
def test_other_money_is_not_pay(text):
    assert read(text) is None
    assert read(text, "US") is None


@pytest.mark.parametrize(
    ("text", "countries", "expected"),
    [
        ("$70,000 - $82,000 a year", "CA", (70000, 82000, "CAD", "year")),
        ("$70,000 - $82,000 a year", "CA US", (70000, 82000, "USD", "year")),
        ("$70,000 - $82,000 a year", "DE", (70000, 82000, "USD", "year")),
        ("$70,000 - $82,000 USD a year", "AU", (70000, 82000, "USD", "year")),
        ("For candidates in Canada the salary is $70,000 - $82,000.", "", (70000, 82000, "CAD", "year")),
        ("US salary: $90k-$110k\nCanada salary: $80k-$95k", "CA", (80000, 95000, "CAD", "year")),
        ("US salary: $90k-$110k\nCanada salary: $80k-$95k", "", (90000, 110000, "USD", "year")),
        ("Salary: £70k-£80k or €85k-€95k", "IE", (85000, 95000, "EUR", "year")),
        ("Sueldo: $30,000 - $40,000 mensuales", "MX", (30000, 40000, "MXN", "month")),
        ("Salary: $3,000 - $4,000 per month", "MX", (3000, 4000, "USD", "month")),
        ("Salario: $4.500.000 mensuales", "CO", (4500000, 4500000, "COP", "month")),
        ("Lön: 38 000 kr per månad", "SE", (38000, 38000, "SEK", "month")),
        ("Lønn: kr 600 000 - 700 000", "NO", (600000, 700000, "NOK", "year")),
        ("Lön: 38 000 kr per månad", "", (38000, 38000, None, "month")),
        ("Lön: 38 000 - 45 000 kr", "", (38000, 45000, None, "month")),
        ("Salary: 120-150k", "GB", (120000, 150000, "GBP", "year")),
        ("Salary: 120-150k", "GB US", (120000, 150000, None, "year")),
    ],
)
def test_countries_tell_the_currency(text, countries, expected):
    assert read(text, countries) == expected


@pytest.mark.parametrize(
    ("text", "evidence"),
    [
        ("We are small. The salary is $90,000 a year. Apply now.", "The salary is $90,000 a year."),
        ("İzmir or İstanbul\nSalary: €50,000\nApply", "Salary: €50,000"),
        ("Minimum: $84,000\nMaximum: $126,000\nApply", "Minimum: $84,000 Maximum: $126,000"),
        ("Pay\nA: $90k-$99k\nB: $80k-$95k\nC: $70k-$85k", "A: $90k-$99k … C: $70k-$85k"),
    ],
)
def test_evidence_is_the_sentence(text, evidence):
    assert find_pay(Prose(text)).evidence == evidence


def test_reads_pay_after_a_flood_of_numbers():
    assert read("Item 12345, " * 5000 + "\nSalary: $90,000") == (90000, 90000, "USD", "year")
