# Invented sentences, each with all the conditions that it should give. They are model-labelled.
new-grad nurse within 50 miles of Dallas: {roles: nurse, near: "Dallas, TX", radius: 50mi, seniority: junior, remote: maybe}
I am looking for a remote job as a data scientist that pays at least 150k in the US: {roles: data scientist, remote: only, countries: US, min_pay: 150000, currency: USD}
I'd like a remote product designer role: {roles: product designer, remote: only}
data scientist salary $150000: {roles: data scientist, min_pay: 150000, currency: USD}
engineer 3 days ago: {roles: engineer, max_age_days: 3}
social work: {roles: social work}
software engineer under $150k: {roles: software engineer}
engineer in Berlin or remote: {roles: engineer, near: "Berlin, Germany"}
engineer remote or hybrid: {roles: engineer, remote: or_hybrid}
engineer no manager: {roles: engineer, seniority: [intern, junior, mid, senior, staff]}
engineer not at Anduril: {roles: engineer, exclude_companies: Anduril}
nurse in DFW: {roles: nurse, near: Dallas-Fort Worth}
software internship summer 2027 visa sponsorship: {roles: software, seniority: intern, seasons: Summer 2027, needs_sponsorship: true}
embedded engineer, no clearance: {roles: embedded engineer, exclude_clearance: true}
remote data engineer in Germany: {roles: data engineer, remote: only, countries: DE}
data engineer, Python and Spark: {roles: data engineer}
junior developer: {roles: developer, seniority: junior}
electrician in Leeds, no agencies: {roles: electrician, near: "Leeds, United Kingdom", exclude_agencies: true}
part-time dental hygienist near Portland, ME: {roles: dental hygienist, near: "Portland, ME", employment_types: part_time}
welder or pipefitter around Houston, $30/hr or more: {roles: [welder, pipefitter], near: "Houston, TX", min_pay: 62400, currency: USD}
CDL truck driver in Ohio, home every night: {roles: CDL truck driver, near: Ohio}
farrier near Lexington, Kentucky: {roles: farrier, near: "Lexington, KY"}
sommelier or cheesemonger in Melbourne: {roles: [sommelier, cheesemonger], near: "Melbourne, VIC"}
high school math teacher in chicago: {roles: high school math teacher, near: "Chicago, IL"}
Spanish teacher in Denver: {roles: Spanish teacher, near: "Denver, CO"}
Spanish-speaking customer support agent, remote in Mexico: {roles: customer support agent, languages: [Spanish, English], remote: only, countries: MX}
backend developer in Munich, I don't speak German: {roles: backend developer, near: "Munich, Germany", languages: English}
I'm a teacher looking to move into instructional design, remote: {roles: instructional design, remote: only}
former chef looking for a job as a food safety inspector in Toronto: {roles: food safety inspector, near: "Toronto, ON"}
I'm a paralegal with 5 years of experience looking for something in Boston: {roles: paralegal, years_of_experience: 5, near: "Boston, MA"}
staff accountant in Phoenix, AZ: {roles: staff accountant, near: "Phoenix, AZ"}
staff software engineer, remote US, $220k+: {roles: software engineer, seniority: staff, remote: only, countries: US, min_pay: 220000, currency: USD}
senior engineering manager in Dublin: {roles: engineering manager, seniority: [senior, manager], near: "Dublin, Ireland"}
mid to senior UX researcher in Amsterdam or Utrecht: {roles: UX researcher, seniority: [mid, senior], near: ["Amsterdam, Netherlands", "Utrecht, Netherlands"]}
senior or staff SRE, fully remote from Poland: {roles: SRE, seniority: [senior, staff], remote: only, countries: PL}
mobile developer, remote in Brazil: {roles: mobile developer, remote: only, countries: BR}
Java developer in Bangalore, 20 LPA: {roles: Java developer, near: "Bengaluru, India", min_pay: 2000000, currency: INR}
warehouse job in Memphis, no experience: {roles: warehouse, near: "Memphis, TN", years_of_experience: 0}
any marketing job in Lisbon: {roles: marketing, near: "Lisbon, Portugal"}
a job in finance in Zurich: {roles: finance, near: "Zürich, Switzerland"}
account executive in NYC, not SDR or BDR: {roles: account executive, near: "New York City, NY", exclude_roles: [SDR, BDR]}
product manager in the Bay Area, hybrid: {roles: product manager, near: Bay Area, remote: or_hybrid}
lawyer in London, £90k+, not a law firm: {roles: lawyer, near: "London, United Kingdom", min_pay: 90000, currency: GBP}
pharmacist in Texas or Oklahoma: {roles: pharmacist, near: [Texas, Oklahoma]}
ICU nurse, nights, within 25 mi of Tampa FL: {roles: ICU nurse, near: "Tampa, FL", radius: 25mi, remote: maybe}
physical therapist near Boise, no weekends or travel: {roles: physical therapist, near: "Boise, ID"}
freelance copywriter, work from home: {roles: copywriter, employment_types: [contract, temporary], remote: only}
technical writer, remote, contract is fine: {roles: technical writer, remote: only}
QA engineer in Austin, open to remote: {roles: QA engineer, near: "Austin, TX"}
devops engineer, no contract roles, no recruiters: {roles: devops engineer, employment_types: [full_time, part_time, temporary, internship], exclude_agencies: true}
contract manager in Canberra: {roles: contract manager, near: "Canberra, ACT"}
PhD student looking for a machine learning research internship for summer 2027: {roles: machine learning research, degree: phd, seniority: intern, seasons: Summer 2027}
mechanical engineering co-op, fall 2027, graduating May 2028: {roles: mechanical engineering, seniority: intern, seasons: Fall 2027, graduation_year: 2028}
data analyst in Atlanta, no degree: {roles: data analyst, near: "Atlanta, GA", degree: none}
civil engineer in Canada, I don't need sponsorship: {roles: civil engineer, countries: CA}
health and safety officer in Aberdeen: {roles: health and safety officer, near: "Aberdeen, United Kingdom"}
head of data, remote in Europe: {roles: head of data, remote: only, countries: Europe}
line cook or baker in New Orleans, full time: {roles: [line cook, baker], near: "New Orleans, LA", employment_types: full_time}
frontend or full-stack developer, React, remote in the EU: {roles: [frontend developer, full-stack developer], remote: only, countries: EU}
security analyst in Washington DC with TS/SCI clearance: {roles: security analyst, near: "Washington, DC"}
HR business partner, Singapore: {roles: HR business partner, countries: SG}
plumber sydney: {roles: plumber, near: "Sydney, NSW"}
executive assistant in Dubai posted this week: {roles: executive assistant, near: "Dubai, United Arab Emirates", max_age_days: 7}
senior care assistant in Bristol: {roles: senior care assistant, near: "Bristol, United Kingdom"}
lead generation specialist, remote: {roles: lead generation specialist, remote: only}
I live in Ohio and want a remote medical coder job: {roles: medical coder, remote: only, near: Ohio}
engineer from India looking for robotics engineer jobs in Germany, need a visa: {roles: robotics engineer, countries: DE, needs_sponsorship: true}
veterinarian in Ireland or the UK: {roles: veterinarian, countries: [IE, GB]}
architect in Berlin or Switzerland: {roles: architect, countries: [CH, DE]}
bookkeeper, not remote, in Tulsa: {roles: bookkeeper, remote: never, near: "Tulsa, OK"}
sales engineer in Seattle, no agencies, remote or hybrid: {roles: sales engineer, near: "Seattle, WA", remote: or_hybrid, exclude_agencies: true}
software engineer, no frontend, mobile or QA: {roles: software engineer}
IT support in Manchester: {roles: IT support, near: "Manchester, United Kingdom"}
graphic designer, remote in Spain or hybrid in Madrid: {roles: graphic designer, near: "Madrid, Spain", countries: ES, remote: or_hybrid}
actuary, remote in the US or in Hartford: {roles: actuary, near: "Hartford, CT", countries: US}
Krankenschwester in Teilzeit im Umkreis von 30 km um Köln: {roles: Krankenschwester, employment_types: part_time, near: "Köln, Germany", radius: 30km, remote: maybe}
Ich suche eine Stelle als Elektriker in Hamburg, keine Zeitarbeit: {roles: Elektriker, near: "Hamburg, Germany", exclude_agencies: true}
Softwareentwickler (m/w/d) München oder remote, ab 70.000 €: {roles: Softwareentwickler, near: "Munich, Germany", min_pay: 70000, currency: EUR}
Werkstudent Marketing in Berlin: {roles: Marketing, seniority: intern, near: "Berlin, Germany"}
Buchhalterin in Wien, Vollzeit, mindestens 3.500 € brutto im Monat: {roles: Buchhalterin, near: "Vienna, Austria", employment_types: full_time, min_pay: 42000, currency: EUR}
Fachkraft für Lagerlogistik im Raum Stuttgart: {roles: Fachkraft für Lagerlogistik, near: "Stuttgart, Germany"}
Erzieherin in Leipzig oder Dresden, unbefristet: {roles: Erzieherin, near: ["Leipzig, Germany", "Dresden, Germany"], employment_types: [full_time, part_time]}
Berufseinsteiger Maschinenbauingenieur in Bayern: {roles: Maschinenbauingenieur, seniority: junior, near: Bayern}
Projektleiter mit 8 Jahren Berufserfahrung, 100% Homeoffice in Deutschland: {roles: Projektleiter, years_of_experience: 8, remote: only, countries: DE}
Je cherche un poste d'infirmière à Lyon en CDI: {roles: infirmière, near: "Lyon, France", employment_types: [full_time, part_time]}
développeur Python senior en télétravail depuis la France: {roles: développeur Python, seniority: senior, remote: only, countries: FR}
stage en marketing à Paris, été 2027: {roles: marketing, seniority: intern, near: "Paris, France", seasons: Summer 2027}
comptable à moins de 20 km de Nantes, pas d'intérim: {roles: comptable, near: "Nantes, France", radius: 20km, remote: maybe, exclude_agencies: true}
chef de projet à Montréal: {roles: chef de projet, near: "Montréal, QC"}
Busco trabajo de enfermera en Sevilla a media jornada: {roles: enfermera, near: "Sevilla, Spain", employment_types: part_time}
desarrollador backend remoto desde Argentina: {roles: desarrollador backend, remote: only, countries: AR}
camarero o cocinero cerca de Barcelona, sin experiencia: {roles: [camarero, cocinero], near: "Barcelona, Spain", years_of_experience: 0}
ingeniero de datos en Madrid, más de 45.000 € al año: {roles: ingeniero de datos, near: "Madrid, Spain", min_pay: 45000, currency: EUR}
solutions architect in Europe, remote, preferably in fintech: {roles: solutions architect, countries: Europe, remote: only}
customer success manager at a startup in Denver or Boulder: {roles: customer success manager, near: ["Denver, CO", "Boulder, CO"]}
recent grad looking for business analyst or consultant roles in Chicago: {roles: [business analyst, consultant], seniority: junior, near: "Chicago, IL"}
RN or LPN in Sales Creek: {roles: [RN, LPN]}
HVAC technician near me: {roles: HVAC technician}
Senior Product Designer In San Francisco: {roles: Product Designer, seniority: senior, near: "San Francisco, CA"}
"midwife in Auckland: part time, ideally days": {roles: midwife, near: "Auckland, New Zealand", employment_types: part_time}
radiographer in Cardiff, NHS or private, full time: {roles: radiographer, near: "Cardiff, United Kingdom", employment_types: full_time}
Looking for work as a diesel mechanic within 60 miles of Fargo, ND: {roles: diesel mechanic, near: "Fargo, ND", radius: 60mi, remote: maybe}
senior fullstack engineer (TypeScript, Node), fully remote anywhere in the EU: {roles: fullstack engineer, seniority: senior, remote: only, countries: EU}
I just graduated and want an environmental scientist job in Oregon or Washington state: {roles: environmental scientist, seniority: junior, near: [Oregon, Washington State]}
data engineer in Hyderabad or Pune, 4 years exp: {roles: data engineer, near: ["Hyderabad, India", "Pune, India"], years_of_experience: 4}
Librarian, archivist or museum curator in Edinburgh: {roles: [Librarian, archivist, museum curator], near: "Edinburgh, United Kingdom"}
content marketer, remote or Berlin, 4-day week: {roles: content marketer, near: "Berlin, Germany"}
head chef in Cape Town: {roles: head chef, near: "Cape Town, South Africa"}
nurse practitioner, telehealth, licensed in Arizona: {roles: nurse practitioner, near: Arizona}
Internship in investment banking in Hong Kong, summer 2028: {roles: investment banking, seniority: intern, countries: HK, seasons: Summer 2028}
CNC machinist near Milwaukee making at least $28 an hour, first shift: {roles: CNC machinist, near: "Milwaukee, WI", min_pay: 58240, currency: USD}
I need a part time receptionist job close to Brighton: {roles: receptionist, employment_types: part_time, near: "Brighton, United Kingdom"}
game designer or level designer in Montreal, not mobile games: {roles: [game designer, level designer], near: "Montréal, QC"}
remote paralegal, US only, no temp work: {roles: paralegal, remote: only, countries: US, employment_types: [full_time, part_time, contract, internship]}
supply chain analyst in Rotterdam who doesn't speak Dutch: {roles: supply chain analyst, near: "Rotterdam, Netherlands", languages: English}
arborist around Christchurch, NZ: {roles: arborist, near: "Christchurch, New Zealand"}
"Role: security guard. Location: Las Vegas. Pay: $20/hr+": {roles: security guard, near: "Las Vegas, NV", min_pay: 41600, currency: USD}
lead data scientist in Sydney, hybrid, 180k: {roles: data scientist, seniority: [senior, staff, manager], near: "Sydney, NSW", remote: or_hybrid, min_pay: 180000, currency: AUD}
international student on OPT seeking data analyst roles in the United States, will need H1B: {roles: data analyst, countries: US, needs_sponsorship: true}
flight attendant based in Doha: {roles: flight attendant, near: "Doha, Qatar"}
occupational therapist, pediatrics, Minneapolis-St. Paul: {roles: occupational therapist, near: Twin Cities}
Tired of teaching, want to become a corporate trainer in Atlanta: {roles: corporate trainer, near: "Atlanta, GA"}
quantity surveyor in Manchester or Liverpool, £45,000 minimum: {roles: quantity surveyor, near: ["Manchester, United Kingdom", "Liverpool, United Kingdom"], min_pay: 45000, currency: GBP}
firmware engineer in San Jose, not at Apple or Google: {roles: firmware engineer, near: "San Jose, CA", exclude_companies: [Apple, Google]}
barista, Seattle, weekends only: {roles: barista, near: "Seattle, WA"}
payroll specialist — remote (Canada): {roles: payroll specialist, remote: only, countries: CA}
junior or mid-level Ruby on Rails developer, remote from Nigeria: {roles: Ruby on Rails developer, seniority: [junior, mid], remote: only, countries: NG}
any kind of driving job near Nairobi: {roles: driving, near: "Nairobi, Kenya"}
postdoc in neuroscience in Germany, Austria or Switzerland: {roles: postdoc, countries: [DE, AT, CH]}
real estate agent in Naples, Florida: {roles: real estate agent, near: "Naples, FL"}
I'm an experienced dental assistant and we're moving to Raleigh next month: {roles: dental assistant, seniority: [mid, senior, staff], near: "Raleigh, NC"}
customer service from home, UK, evenings: {roles: customer service, remote: only, countries: GB}
wind turbine technician in Denmark, English is enough: {roles: wind turbine technician, countries: DK, languages: English}
product owner or scrum master in Brussels, freelance or permanent: {roles: [product owner, scrum master], near: "Brussels, Belgium", employment_types: [full_time, part_time, contract, temporary]}
English teacher in Japan with visa sponsorship: {roles: English teacher, countries: JP, needs_sponsorship: true}
chemical engineer, Gulf Coast is fine but prefer Houston: {roles: chemical engineer}
social media manager in Sao Paulo or remote within Brazil: {roles: social media manager, near: "São Paulo, Brazil", countries: BR}
EMT or paramedic jobs within 20 miles of Spokane posted in the last 3 days: {roles: [EMT, paramedic], near: "Spokane, WA", radius: 20mi, remote: maybe, max_age_days: 3}
Ich bin gelernter Tischler und suche Arbeit in der Nähe von Bremen: {roles: Tischler, near: "Bremen, Germany"}
Praktikum im Controlling in Düsseldorf ab Sommer 2027: {roles: Controlling, seniority: intern, near: "Düsseldorf, Germany", seasons: Summer 2027}
LKW-Fahrer, Dortmund + 50 km, nicht über Zeitarbeit: {roles: LKW-Fahrer, near: "Dortmund, Germany", radius: 50km, remote: maybe, exclude_agencies: true}
Personalreferentin in Teilzeit, gerne mit Homeoffice, Hannover: {roles: Personalreferentin, employment_types: part_time, near: "Hannover, Germany"}
Frontend-Entwickler oder UX-Designer, remote aus Österreich: {roles: [Frontend-Entwickler, UX-Designer], remote: only, countries: AT}
Assistenzarzt Innere Medizin in Basel: {roles: Assistenzarzt Innere Medizin, near: "Basel, Switzerland"}
aide-soignante de nuit près de Toulouse, temps partiel: {roles: aide-soignante de nuit, near: "Toulouse, France", employment_types: part_time}
ingénieur mécanique débutant à Grenoble ou Lyon, 38k€: {roles: ingénieur mécanique, seniority: junior, near: ["Grenoble, France", "Lyon, France"], min_pay: 38000, currency: EUR}
je suis boulanger et je cherche du travail en Belgique: {roles: boulanger, countries: BE}
soy contadora con 6 años de experiencia y busco empleo en Bogotá: {roles: contadora, years_of_experience: 6, near: "Bogotá, Colombia"}
prácticas de diseño gráfico en Bilbao: {roles: diseño gráfico, seniority: intern, near: "Bilbao, Spain"}
electricista a 30 km de Zaragoza, sin ETT: {roles: electricista, near: "Zaragoza, Spain", radius: 30km, remote: maybe, exclude_agencies: true}
software engineer, not senior: {roles: software engineer, seniority: [intern, junior, mid]}
developer, US citizen, in Virginia: {roles: developer, near: Virginia}
Oxford or Cambridge, lab technician: {roles: lab technician, near: ["Oxford, United Kingdom", "Cambridge, United Kingdom"]}
senior data engineer in Chicago, hybrid or remote in the US: {roles: data engineer, seniority: senior, near: "Chicago, IL", countries: US, remote: or_hybrid}
entry-level mechanical engineer near Huntsville, Alabama, on site: {roles: mechanical engineer, seniority: junior, near: "Huntsville, AL", remote: never}
in-house lawyer within 30 km of Paris: {roles: in-house lawyer, near: "Paris, France", radius: 30km, remote: maybe}
customer support, remote, open to people in India: {roles: customer support, remote: only, countries: IN}
account executive in San Francisco, office is fine: {roles: account executive, near: "San Francisco, CA"}
"pastry chef, Copenhagen, I only speak English": {roles: pastry chef, near: "Copenhagen, Denmark", languages: English}
I'm a speech therapist who wants school jobs around Sacramento: {roles: speech therapist, near: "Sacramento, CA"}
frontend engineer, remote from Lisbon: {roles: frontend engineer, remote: only, near: "Lisbon, Portugal"}
undergrad looking for a hardware internship in the US next summer, US citizen: {roles: hardware, degree: bachelor, seniority: intern, countries: US, seasons: Summer}
crane operator or rigger in Alberta, $45+/hour: {roles: [crane operator, rigger], near: Alberta, min_pay: 93600, currency: CAD}
FP&A analyst or manager in the Dallas-Fort Worth area: {roles: [FP&A analyst, FP&A manager], near: Dallas-Fort Worth}
clinical research associate in Spain, home-based: {roles: clinical research associate, countries: ES, remote: only}
people operations lead, London or Amsterdam: {roles: people operations lead, near: ["London, United Kingdom", "Amsterdam, Netherlands"]}
Travel nurse contracts anywhere in the US: {roles: Travel nurse, employment_types: [contract, temporary], countries: US}
video editor in LA or remote: {roles: video editor, near: "Los Angeles, CA"}
staff or principal ML engineer, NYC, 300k total comp: {roles: ML engineer, seniority: staff, near: "New York City, NY", min_pay: 300000, currency: USD}
zookeeper job somewhere in Queensland: {roles: zookeeper, near: Queensland}
medical assistant jobs near Mesa AZ full time: {roles: medical assistant, near: "Mesa, AZ", employment_types: full_time}
procurement manager in Riyadh or Dubai: {roles: procurement manager, near: ["Riyadh, Saudi Arabia", "Dubai, United Arab Emirates"]}
security engineer with 3-5 years of experience, remote in the UK, not defence: {roles: security engineer, years_of_experience: 5, remote: only, countries: GB}
first job in human resources in Kraków: {roles: human resources, seniority: junior, near: "Kraków, Poland"}
solutions or sales engineer in Tokyo, bilingual Japanese and English: {roles: [solutions engineer, sales engineer], near: "Tokyo, Japan", languages: [Japanese, English]}
new grad software engineer in Seattle who will need H-1B sponsorship: {roles: software engineer, seniority: junior, near: "Seattle, WA", needs_sponsorship: true}
bus driver within 15 miles of Sheffield: {roles: bus driver, near: "Sheffield, United Kingdom", radius: 15mi, remote: maybe}
Suche Minijob als Reinigungskraft in Kassel: {roles: Reinigungskraft, employment_types: part_time, near: "Kassel, Germany"}
Senior Produktmanager in Berlin oder remote in Deutschland: {roles: Produktmanager, seniority: senior, near: "Berlin, Germany", countries: DE}
juriste en droit social sur Lille, CDI uniquement: {roles: juriste, near: "Lille, France", employment_types: [full_time, part_time]}
data analyst en alternance à Rennes: {roles: data analyst, seniority: intern, near: "Rennes, France"}
mecánico industrial en Monterrey, tiempo completo: {roles: mecánico industrial, near: "Monterrey, Mexico", employment_types: full_time}
a marketing job or a sales job in Leeds: {roles: [marketing, sales], near: "Leeds, United Kingdom"}
