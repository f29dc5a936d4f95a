import pytest

from jobspiders.items import Fact
from jobspiders.parsing.facts.eligibility import Eligibility, read_eligibility
from jobspiders.parsing.text import Prose


def read(text, part):
    fact = getattr(read_eligibility("Analyst", Prose(text)), part)
    return fact and fact.value


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("We are not in a position to sponsor or take over a work visa.", "refused"),
        ("Visa sponsorship is not available.", "refused"),
        ("No visa sponsorship.", "refused"),
        ("We can’t offer sponsorship for this role and we cannot wait.", "refused"),
        ("You must be authorized to work in the US without sponsorship.", "refused"),
        ("Candidates who require visa sponsorship will not be considered.", "refused"),
        ("Applicants must not now or in the future require sponsorship.", "refused"),
        ("Sponsorship: No", "refused"),
        ("Visa sponsorship available: no", "refused"),
        ("We will not sponsor applicants for work visas.", "refused"),
        ("We offer relocation, but not visa sponsorship.", "refused"),
        ("This position is ineligible for immigration sponsorship.", "refused"),
        ("Quillmark doesn't sponsor H-1B petitions.", "refused"),
        ("We are unable to sponsor at this time.", "refused"),
        ("We do not offer sponsorship.", "refused"),
        ("We cannot support work visas.", "refused"),
        ("Sponsorship cannot be provided.", "refused"),
        ("Quillmark does not, and will not, provide visa sponsorship.", "refused"),
        ("We sponsor visas for many jobs. This role is not eligible for visa sponsorship.", "refused"),
        ("Nice to have\nSQL\nWe are unable to sponsor visas.", "refused"),
        ("We are unable to consider candidates who will require visa sponsorship.", "refused"),
        ("Visa sponsorship\nNo", "refused"),
        ("Eligible for visa sponsorship? No", "refused"),
        ("Leider können wir kein Visa-Sponsoring anbieten.", "refused"),
        ("Ein Visa-Sponsoring ist leider nicht möglich.", "refused"),
        ("Nous ne proposons pas de parrainage de visa.", "refused"),
        ("Visa sponsorship is on offer for this opening.", "offered"),
        ("We sponsor visas.", "offered"),
        ("We are happy to sponsor work visas.", "offered"),
        ("Relocation and visa sponsorship", "offered"),
        ("H-1B sponsorship is available.", "offered"),
        ("Sponsorship: Yes", "offered"),
        ("Quillmark sponsors work visas.", "offered"),
        ("If you do not have a work permit, we can sponsor your visa.", "offered"),
        ("No visa? No problem: we offer visa sponsorship.", "offered"),
        ("We cannot pay for relocation, but we do sponsor visas.", "offered"),
        ("We do not offer relocation and we do sponsor visas.", "offered"),
        ("Relocation is not offered and visa sponsorship is available.", "offered"),
        ("We offer visa sponsorship to those who do not hold a permit.", "offered"),
        ("We offer visa sponsorship if you are not an EU citizen.", "offered"),
        ("We do sponsor visas! However, we can't sponsor visas for every role.", "offered"),
        ("Candidates without a work permit are eligible for visa sponsorship.", "offered"),
        ("We will help you with your visa.", "offered"),
        ("Wir unterstützen dich bei deinem Visum.", "offered"),
        ("Nous proposons un parrainage de visa.", "offered"),
        ("Quillmark sponsors the city marathon.", None),
        ("Act as executive sponsor for key accounts.", None),
        ("We offer a company-sponsored pension.", None),
        ("You will sell sponsorship packages.", None),
        ("We do not sponsor conference trips.", None),
        ("You must be authorized to work in the US.", None),
        ("Will you require visa sponsorship?", None),
        ("We cannot guarantee visa sponsorship.", None),
        ("We cannot sponsor visas outside of France.", None),
        ("Apply with or without a need for visa sponsorship.", None),
        ("Manage visa sponsorship for new hires.", None),
        ("Needing visa sponsorship will not affect your application.", None),
        ("Candidates who do not need visa sponsorship are preferred.", None),
        ("Our podcast has no sponsorship.", None),
        ("Visa sponsorship is not required for EU citizens.", None),
        ("We do not discriminate against people who need visa sponsorship.", None),
        ("Visa and Mastercard are not our sponsors.", None),
        ("We cannot sponsor a security clearance.", None),
    ],
)
def test_sponsorship(text, verdict):
    assert read(text, "sponsorship") == verdict


@pytest.mark.parametrize(
    ("text", "required"),
    [
        ("Only U.S. citizens can be considered.", True),
        ("You must be a US citizen.", True),
        ("U.S. citizenship is required.", True),
        ("This role requires British citizenship.", True),
        ("Open to US citizens only.", True),
        ("Requirements\nU.S. Citizen", True),
        ("Applicants must be UK nationals.", True),
        ("U.S. citizenship required; green card holders are not eligible.", True),
        ("Must be a US citizen, and a clearance is preferred.", True),
        ("Die deutsche Staatsangehörigkeit ist erforderlich.", True),
        ("Vous devez être de nationalité française.", True),
        ("U.S. citizenship is not required.", False),
        ("You do not need to be a US citizen.", False),
        ("US citizenship preferred.", False),
        ("This role is not limited to US citizens.", False),
        ("Must be a U.S. citizen or permanent resident.", None),
        ("Must be a US citizen or green card holder.", None),
        ("You must be an EU citizen or hold a valid work permit.", False),
        ("Nice to have:\nUS citizenship", False),
        ("We hire regardless of citizenship.", None),
        ("We do not discriminate by citizenship status.", None),
        ("Tests are first-class citizens here.", None),
        ("We build the services that citizens need.", None),
        ("Some roles may require US citizenship.", None),
        ("Our app gives citizens the information needed to vote.", None),
        ("You must be passionate about helping citizens.", None),
        ("Non-US citizens are welcome to apply.", None),
        ("Foreign nationals are required to show a permit.", None),
        ("Are you a US citizen?", None),
        ("Non-EU citizens must hold a work permit.", None),
    ],
)
def test_citizenship(text, required):
    assert read(text, "citizenship") == required


@pytest.mark.parametrize(
    ("text", "required"),
    [
        ("You must be able to obtain a Secret clearance.", True),
        ("Active TS/SCI with polygraph", True),
        ("Clearance level: Secret", True),
        ("Eligible for SC clearance.", True),
        ("Secret clearance required, Top Secret preferred.", True),
        ("Active Secret clearance (TS/SCI preferred)", True),
        ("A security clearance is not required to start, but you must be able to obtain one.", True),
        ("This role requires a clearance.", True),
        ("Bereitschaft zur Sicherheitsüberprüfung (Ü2)", True),
        ("Une habilitation secret défense est requise.", True),
        ("No security clearance is needed.", False),
        ("This role does not require a security clearance.", False),
        ("An active Secret clearance is a plus.", False),
        ("Clearance required: None", False),
        ("Preferred qualifications\nActive Top Secret clearance", False),
        ("You don't need an active security clearance.", False),
        ("You will handle customs clearance.", None),
        ("You must handle customs security clearance.", None),
        ("Our engineers hold TS/SCI clearances.", None),
        ("Medical clearance is required.", None),
        ("You must obtain FDA clearance for our devices.", None),
        ("Some projects may require a security clearance.", None),
        ("Our secret is that we must ship.", None),
        ("You must obtain a fingerprint clearance card.", None),
    ],
)
def test_clearance(text, required):
    assert read(text, "clearance") == required


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("5+ years of experience in sales", 5),
        ("At least five (5) years of relevant experience.", 5),
        ("5–7 years in product management", 5),
        ("5+ years in sales or marketing, including 2+ years as a manager", 5),
        ("2+ years with SQL\n5+ years of experience in finance", 5),
        ("5 years of experience, ideally in fintech", 5),
        ("A degree in physics or a related field and 5+ years of experience", 5),
        ("5+ years of combined IT and security experience", 5),
        ("5+ years in business development", 5),
        ("5+ years platform engineering", 5),
        ("5+ years of growth marketing", 5),
        ("Has 5+ years of experience", 5),
        ("We are looking for someone with 5+ years of experience.", 5),
        ("You're a senior (5 years+) engineer with experience in SQL.", 5),
        ("A BS and 5 years of experience, or an MS and 3 years of experience.", 3),
        ("Bachelor's and 5+ years of experience\nMaster's and 3+ years of experience", 3),
        ("3+ years of experience\nNice to have\n8+ years of experience", 3),
        ("Mindestens drei Jahre Berufserfahrung", 3),
        ("Du hast 3-5 Jahre Erfahrung im Vertrieb.", 3),
        ("Vous avez au moins 3 ans d'expérience.", 3),
        ("Experience: 3 yrs", 3),
        ("0-2 years of experience", 0),
        ("Quillmark has 35 years of experience in freight.", None),
        ("Quillmark has 12 years of experience in freight.", None),
        ("With over 15 years of experience, Quillmark leads the market.", None),
        ("Our founders have 10+ years of experience.", None),
        ("You must be 18 years old.", None),
        ("5+ years of experience preferred", None),
        ("Up to 2 years of experience", None),
        ("A sabbatical after 5 years of service.", None),
        ("A 4 year degree and experience in sales", None),
        ("A degree or 4+ years of experience", None),
        ("You don't need 10 years of experience.", None),
        ("Wir haben 15 Jahre Erfahrung in der Logistik.", None),
    ],
)
def test_years(text, years):
    assert read(text, "years") == years


def test_the_evidence_is_the_sentence():
    text = "We ship freight. We cannot sponsor visas. Lunch is free.\n3+ years of experience"
    assert read_eligibility("Engineer (TS/SCI)", Prose(text)) == Eligibility(
        sponsorship=Fact("refused", "We cannot sponsor visas."),
        clearance=Fact(True, "Engineer (TS/SCI)"),
        years=Fact(3, "3+ years of experience"),
    )
