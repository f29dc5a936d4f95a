"""The words that job titles are made of: abbreviations, and nouns for people at work. All are without accents."""


def word_set(text: str) -> frozenset[str]:
    """Return the set of the words in a text, which are separated by white space."""
    return frozenset(text.split())


def _table(text: str) -> dict[str, tuple[str, ...]]:
    entries = (entry.split("=") for entry in text.strip().replace("\n", ";").split(";"))
    return {short.strip(): tuple(map(str.strip, meanings.split("|"))) for short, meanings in entries}


# These are spelled out even where a title is shown or grouped, by their first meaning.
SPELLED_OUT = _table("""
    sr = senior; snr = senior; jr = junior; jnr = junior; mgr = manager; dir = director; assoc = associate
    asst = assistant; rep = representative; eng = engineer | engineering; engr = engineer; sw = software
    swe = software engineer; sre = site reliability engineer; ml = machine learning; ops = operations
    sdr = sales development representative; bdr = business development representative; rn = registered nurse
    vp = vice president
""")
ABBREVIATIONS = SPELLED_OUT | _table("""
    ai = artificial intelligence; nlp = natural language processing; sde = software development engineer
    mle = machine learning engineer; sdet = software development engineer in test; qa = quality assurance
    qc = quality control; ux = user experience; ui = user interface; hr = human resources; k8s = kubernetes
    hrbp = human resources business partner; dba = database administrator; dev = developer | development
    sysadmin = system administrator; admin = administrator | administrative; infra = infrastructure; hw = hardware
    infosec = information security; appsec = application security; bi = business intelligence; js = javascript
    mlops = machine learning operations; revops = revenue operations; fde = forward deployed engineer
    lpn = licensed practical nurse; lvn = licensed vocational nurse; cna = certified nursing assistant
    np = nurse practitioner; fnp = family nurse practitioner; aprn = advanced practice registered nurse
    pmhnp = psychiatric mental health nurse practitioner; crna = certified registered nurse anesthetist
    rgn = registered general nurse; rmn = registered mental health nurse; hca = healthcare assistant
    emt = emergency medical technician; icu = intensive care unit; nicu = neonatal intensive care unit
    slp = speech language pathologist; pta = physical therapist assistant; lcsw = licensed clinical social worker
    cma = certified medical assistant; pct = patient care technician; hha = home health aide
    ae = account executive; csm = customer success manager; csr = customer service representative
    tam = technical account manager; bdm = business development manager; pmm = product marketing manager
    tpm = technical program manager | technical product manager; pm = product manager | project manager
    apm = associate product manager; seo = search engine optimization
    ceo = chief executive officer; cfo = chief financial officer; cto = chief technology officer
    coo = chief operating officer; cmo = chief marketing officer; ciso = chief information security officer
    svp = senior vice president; evp = executive vice president; avp = assistant vice president
    cpa = certified public accountant; acct = accountant | account; exec = executive; coord = coordinator
    mgmt = management; mktg = marketing; supv = supervisor; mech = mechanical | mechanic; maint = maintenance
    tech = technician | technical | technology | technologist; grad = graduate
""")
# Two letters that stand for a job only where the title names no other: "PA" is also a state, and "PT" part time.
INITIALS = _table("""
    pa = physician assistant | personal assistant; pt = physical therapist; ot = occupational therapist
    ma = medical assistant; ea = executive assistant; ba = business analyst; em = engineering manager
    gm = general manager; po = product owner; se = software engineer | sales engineer | solutions engineer
""")
# These are too ambiguous for search, but beside a job's noun they are clear.
QUALIFIERS = _table("fe = front end; be = back end; golang = go; reg = registered")

# These say how senior someone is, or that they work somewhere, but not what the work is.
GENERIC_NOUNS = word_set(
    """manager director head lead leader supervisor president vp svp evp avp ceo cto cfo coo ciso cmo officer executive
    associate specialist expert professional member intern trainee apprentice student fellow mgr dir"""
)
# German joins the field to these nouns: "Softwareentwickler", "Pflegefachkraft".
COMPOUND_HEADS = word_set(
    """entwickler ingenieur berater leiter leitung techniker mechaniker mechatroniker elektroniker elektriker
    informatiker fachkraft kraft pfleger schwester kaufmann fachmann bearbeiter mitarbeiter arbeiter referent assistent
    buchhalter monteur fahrer fuhrer helfer verkaufer meister lehrer erzieher betreuer planer prufer arzt therapeut
    architekt manager administrator analyst designer controller koordinator spezialist experte wissenschaftler
    angestellter ontwikkelaar medewerker adviseur utvecklare udvikler"""
)
_OTHER_NOUNS = word_set(
    """engineer developer programmer architect designer researcher administrator admin consultant advisor coordinator
    tester writer editor copywriter translator interpreter recruiter sourcer accountant bookkeeper auditor controller
    actuary trader underwriter adjuster broker banker teller lawyer attorney counsel solicitor paralegal nurse midwife
    doctor surgeon paramedic practitioner caregiver carer aide counselor teacher instructor lecturer tutor educator
    trainer coach professor dean librarian veterinarian surveyor planner buyer marketer producer illustrator animator
    photographer videographer reporter correspondent representative assistant secretary operator mechanic welder
    plumber carpenter painter installer fitter assembler inspector estimator drafter scheduler dispatcher driver pilot
    courier chef cook baker butcher barista bartender server waiter host cashier clerk agent attendant worker laborer
    handler picker packer cleaner janitor housekeeper guard foreman superintendent owner partner master advocate
    investigator modeler builder seller salesman merchandiser biller coder sonographer radiographer dietitian
    historian ambassador liaison founder chemist dentist artist florist stylist
    swe sde sre sdet mle dba dev eng engr rn lpn lvn cna np emt ae csm sdr bdr tpm pm rep
    koch developpeur ingenieur comptable technicien infirmier responsable directeur conseiller vendeur analyste
    architecte concepteur gestionnaire juriste desarrollador programador ingeniero analista tecnico enfermero
    contador contable gerente jefe consultor disenador arquitecto vendedor coordinador desenvolvedor engenheiro
    enfermeiro diretor direktor sviluppatore ingegnere programista"""
)
JOB_NOUNS = GENERIC_NOUNS | COMPOUND_HEADS | _OTHER_NOUNS
