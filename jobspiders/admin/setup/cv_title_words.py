"""The single words that may be copied from a job title in a CV, so that no name of a person or employer is.

The occupation lexicon recognises whole titles instead. Its nouns cannot replace these, which tell a title at the top of
a CV from its writer's name: many of them are surnames too, such as Baker, Kraft and Meister.
"""

from jobspiders.parsing.titles.vocabulary import word_set

# The words of one entry are used for the same work.
_TITLE_NOUNS = """engineer developer programmer, scientist researcher, analyst, designer, architect,
    administrator admin,
    manager owner, director, consultant advisor adviser, specialist, coordinator, technician, tester, writer editor,
    copywriter, journalist, translator, recruiter sourcer, accountant bookkeeper, auditor, controller, actuary,
    economist, statistician, trader, underwriter, lawyer attorney counsel solicitor, paralegal, nurse rn, midwife,
    physician doctor, pharmacist, dentist, therapist, physiotherapist, psychologist, veterinarian, paramedic,
    teacher instructor lecturer, professor, librarian, chemist, biologist, physicist, geologist, surveyor, planner,
    buyer, strategist, marketer, producer, artist illustrator animator, photographer, representative, executive,
    officer, assistant, associate, supervisor, operator, electrician, mechanic, welder, machinist, plumber, carpenter,
    driver, chef, barista, cashier, receptionist, clerk, sre, generalist,
    lead leader, head, master coach, partner, president vp, cto, ceo, cfo, founder, practitioner, counselor counsellor,
    waiter waitress server, bartender, cook, tutor, caregiver carer, worker, agent, secretary, swe engineer developer,
    programmeur développeur developer, technicien technicienne, infirmier infirmière, analyste, responsable,
    programador programadora desarrollador developer, enfermero enfermera, técnico técnica, contador contadora,
    desenvolvedor desenvolvedora developer, engenheiro engenheira engineer,
    entwickler entwicklerin softwareentwickler softwareentwicklerin developer engineer,
    ingenieur ingenieurin engineer, berater beraterin consultant, projektleiter projektleiterin projektmanager,
    buchhalter buchhalterin accountant, sachbearbeiter sachbearbeiterin, referent referentin,
    développeur développeuse developer, ingénieur ingénieure engineer, comptable,
    desarrollador desarrolladora developer, ingeniero ingeniera engineer, analista analyst"""

# A word in several entries belongs to its first.
TITLE_NOUNS = {word: tuple(entry.split()) for entry in reversed(_TITLE_NOUNS.split(",")) for word in entry.split()}

_FIELDS = """software backend frontend back front end full stack fullstack web mobile ios android game cloud platform
    infrastructure devops site reliability security network systems system database data analytics machine learning ml
    ai research applied computer vision embedded firmware hardware electrical mechanical civil structural chemical
    process manufacturing industrial aerospace robotics automation test qa quality solutions support technical it
    python java javascript php product project program delivery engineering operations business intelligence
    financial finance investment risk tax credit compliance legal marketing growth brand content digital social media
    communications community sales development account customer success service hr people talent office supply chain
    logistics procurement warehouse store ux ui graphic visual interaction motion clinical registered medical
    laboratory lab care physical occupational school management quantitative policy scrum agile team tech
    people design general react node ruby golang net logiciel données projet datos sistemas commercial"""
FIELD_WORDS = word_set(_FIELDS)

# Work that many do beside their studies. It says nothing of the next job, unless it is the current one.
SIDE_JOBS = word_set(
    "barista cashier waiter waitress server bartender cook tutor driver receptionist clerk assistant associate worker"
)
