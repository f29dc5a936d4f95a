"""Invented sentences that do or do not bar an applicant, in wordings that postings seldom use. Model-labelled."""

import pytest

from jobspiders.parsing.facts.eligibility import read_eligibility
from jobspiders.parsing.text import Prose

SENTENCES = {
    "sponsorship": """
        We're sorry, but visa sponsorship is not on the cards for this role.
        Employer will not sponsor applicants for work visas.
        Please be aware that we are unable to offer H-1B sponsorship now or later.
        We aren't currently able to support candidates who require visa sponsorship.
        You should not require sponsorship to work in the UK.
        This opportunity isn't eligible for work visa sponsorship.
        We don't have the resources to sponsor visas right now.
        Sponsorship of work visas is not provided.
        No H1B, OPT or CPT candidates please.
        Only applicants who do not need visa sponsorship will be considered.
        Wir können leider keine Visa-Unterstützung anbieten.
        Open to US citizens and green card holders only.
        Candidates on student visas cannot be accepted.
        Must be a U.S. person as defined by ITAR.
        We are unable to take over sponsorship of an employment visa at this time.
        Acme Corp. does not currently engage in immigration sponsorship for this job family.
        Sponsorship will not be considered.
        This is not a position for which visa sponsorship will be provided.
        Candidates must be authorized to work in the U.S. without current or future sponsorship.
        We cannot, at this moment in time, sponsor work visas.
        Regrettably we're unable to consider anyone who would need a visa.
        The firm is not in a position to act as a visa sponsor.
        No visa sponsorship or transfer is available.
        We will not be sponsoring visas for this cohort.
        We don't yet have the infrastructure to sponsor visas.
        H-1B sponsorship is not available, and OPT will not be accepted.
        Wir bieten für diese Position kein Visa-Sponsoring an.
        Our company policy does not allow us to sponsor visas.
        We have decided not to sponsor visas this year.
        Must have unrestricted authorization to work in the United States.
        Unfortunately, this position doesn't come with visa support.
        Candidates who will require a work visa now or at any point in the future will not be considered.
        Immigration sponsorship is off the table for this opening.
        The company has no plans to sponsor H-1B petitions for this role.
        Applicants needing sponsorship should not apply.
        Visa sponsorship: unavailable
        We don't hold a sponsor licence, so you'll need the right to work in the UK.
        This role does not qualify for employer-sponsored work authorization.
        Leider können wir kein Visum sponsern.
        Eine Unterstützung beim Visum ist leider nicht möglich.
        Sponsorship for work authorization, now or in the future, is unavailable.
        We will not file H-1B, TN or green card petitions for this position.
        No C2C, no sponsorship.
        Must be a US Citizen or GC holder (no H1B).
        We're not set up to sponsor visas just yet.
        Relocation and visa sponsorship aren't part of this offer.
        This job is not open to candidates on OPT or CPT.
        We lack the ability to sponsor work visas.
        Please only apply if you can work in Canada without needing us to sponsor you.
        You need an existing right to work in Australia as sponsorship isn't on offer.
        Visa transfers and new sponsorships are both unavailable at present.
        Work Authorization: USC/GC only
        Due to our size, visa sponsorship is not something we can do.
        At this time, Acme is not sponsoring new applicants for employment authorization.
        This employer will not sponsor applicants for the following work visas: F-1 student, H-1B worker.
        We regret that we have no capacity to support visa applications.
        Visa sponsorship isn't currently supported for this role.
        You must have the right to work in Ireland, as we can't assist with permits or sponsorship.
        We are no longer sponsoring H-1B candidates.
        Individuals requiring sponsorship now or in the future are ineligible.
        Please note that sponsorship cannot be arranged for this vacancy.
        This post does not meet the salary threshold for Skilled Worker visa sponsorship.
        Applicants must be able to work in the US on a permanent basis without employer sponsorship.
        We do not participate in visa sponsorship programs.
        Not eligible for immigration sponsorship.
        The university will not pursue H-1B sponsorship for this position.
        Visa-Sponsoring wird für diese Stelle nicht angeboten.
        We are not a licensed visa sponsor.
        Sponsorship: not offered
        Students on F-1 visas are not eligible for this internship.
        We won't be able to help with work visas for this one.
        H-1B transfers will not be entertained.
    """,
    "citizenship": """
        Applicants must be citizens of the United States.
        US citizenship is necessary to meet contract terms.
        We can only hire Australian citizens for this program.
        Requirement: U.S. citizenship
        Candidates must hold Australian citizenship at the time of application.
        Due to federal contract requirements, only U.S. citizens are eligible.
        U.S. citizenship required.
        You must be a British national.
        This role requires US citizenship because of the data involved.
        Being a US citizen is a requirement for this job.
        Only United States citizens will be considered, per the federal contract.
        Due to the nature of the work, U.S. citizenship is a strict requirement.
        This position is restricted to Canadian citizens.
        Applicants are required to be Australian citizens.
        Sole UK nationality is needed for this post.
        Citizenship: US citizenship required
        Deutsche Staatsangehörigkeit ist zwingend erforderlich.
        Federal law mandates that the person in this role be a U.S. citizen.
        We can't consider non-citizens for this role.
        You'll need US citizenship to work on this program.
        The successful applicant will be a Singapore citizen.
        Du besitzt die deutsche Staatsbürgerschaft.
        If you are not a U.S. citizen, you are not eligible for this role.
        Must be a U.S. Citizen to be considered.
        U.S. citizenship is mandated by our government customer.
        Employment is contingent on proof of US citizenship.
        This opening is reserved for Saudi nationals.
        We are required to hire U.S. citizens for this work.
        Candidates have to hold British citizenship.
        US Citizens only.
        Because of contract rules, applicants without U.S. citizenship cannot be considered.
    """,
    "clearance": """
        Active TS/SCI clearance required.
        You must be able to get a Secret clearance within six months.
        This job needs an active security clearance.
        Candidate must currently hold DV clearance.
        Must possess an active DoD Secret security clearance.
        Ability to obtain and maintain a TS/SCI clearance.
        You'll need to be eligible for SC clearance.
        Requires a current Top Secret clearance with CI poly.
        Offer is contingent upon obtaining a security clearance.
        An active TS/SCI with polygraph is a must.
        Candidates without a current Secret clearance will not be considered.
        You will need to pass SC vetting before you start.
        This role sits on a classified program and needs a DoD Secret.
        Security Clearance: Top Secret
        Must be eligible for NV1.
        Bereitschaft zur Sicherheitsüberprüfung (Ü2)
        We cannot hire anyone who does not hold a security clearance.
        Active Secret required on day one.
        Applicants must qualify for a DOE Q clearance.
        Reliability Status clearance is mandatory.
        Current Top Secret clearance with SCI eligibility.
        You must be willing to undergo DV clearance.
        This position requires the ability to obtain a Public Trust.
        A Secret clearance is a condition of employment.
        Only candidates with an active TS clearance will be considered.
        Clearance Required: Secret
    """,
    None: """
        We are not strangers to visa sponsorship.
        It is never too early to ask us about visa sponsorship.
        We don't charge you anything to sponsor your visa.
        You don't have to be in the US already, we sponsor visas.
        We will not turn you away for needing a visa.
        We have not once declined to sponsor a visa.
        Visa sponsorship is considered case by case.
        We gladly take on H-1B transfers.
        Don't worry if you need a work permit.
        We are not just willing to sponsor visas, we are good at it.
        No degree is required, and we sponsor visas.
        Prepare H-1B petitions for clients that do not sponsor in-house.
        You need to be eligible to work in Germany or willing to relocate with our visa support.
        International students on OPT are welcome.
        There is no better time to join, and we sponsor visas too.
        We consider all applicants regardless of citizenship.
        Citizenship isn't required.
        Must be a UK citizen or have the right to work here.
        Help citizens access the services they require.
        Secret clearance preferred.
        You do not need a security clearance.
        Obtain FDA clearance for new devices.
        Some projects require a security clearance.
        We do not see visa sponsorship as a burden.
        Don't let a need for sponsorship keep you from applying.
        There's no waiting period before we sponsor your green card.
        We are not new to visa sponsorship.
        You won't be asked to repay visa sponsorship costs.
        Not every company sponsors visas, but we happily do.
        Visa sponsorship may be available for exceptional candidates.
        We sponsor H-1B, TN and O-1 visas at no cost to you.
        Sponsorship needs will not affect our decision.
        No German needed, and we support you with the visa.
        We can't sponsor in Japan, but can in the US and UK.
        Applicants must be authorized to work for any employer in the US.
        You do not need a work permit yet: we provide visa support.
        No agencies please, visa sponsorship available.
        Build tools for people who cannot get a work visa.
        No relocation required and visa sponsorship offered.
        US citizenship is a plus.
        We hire citizens of all countries.
        Must be a Canadian citizen, permanent resident or hold an open work permit.
        You'll build services that citizens need.
        Proof of citizenship or work authorization is required on your first day.
        Our clients must be US citizens to open an account.
        Security clearance is not necessary.
        Active clearance a bonus.
        A security clearance may be required in the future.
        Experience recruiting TS/SCI cleared engineers.
        We help companies obtain a facility security clearance.
        You do not need to be a citizen to apply, and we can help with your visa.
        Not having a work visa is not a barrier: we sponsor.
        Don't have a visa yet? We'll take care of it.
        We never reject candidates because they need sponsorship.
        Lack of work authorization will not prevent us from sponsoring the right candidate.
        You must be legally authorized to work in the United States.
        We cannot guarantee sponsorship for every candidate, but we will try.
        Sponsorship is not a problem for us.
        Needing visa sponsorship will not count against you.
        We do not discriminate against applicants who require visa sponsorship.
        Our platform helps employers who cannot sponsor visas hire abroad.
        No relocation package, however visa sponsorship is available.
        Candidates are not required to have a visa at the time of application.
        We do not pay for relocation and we do sponsor visas.
        There is no fee for visa sponsorship.
        We don't shy away from sponsoring visas.
        Visa sponsorship is not limited to senior hires.
        While many startups won't sponsor H-1Bs, we do.
        We have no restrictions on visa sponsorship.
        Advise students who are not eligible for OPT or CPT on their options.
        The sponsor will not provide study drug to sites without visa-exempt couriers.
        Will you now or in the future require sponsorship for employment visa status?
        Wir unterstützen dich beim Visum, du musst dich um nichts kümmern.
        We don't require permanent work authorization.
        US citizenship is not a prerequisite.
        You will help residents who must be citizens to vote to register.
        Open to citizens, permanent residents and visa holders alike.
        Must be a US citizen or otherwise authorized to work in the US.
        Our software is used only by citizens of participating cities.
        EU citizenship or a valid German work permit is required.
        US citizens and all those authorized to work in the US are encouraged to apply.
        Senior citizens only pay half the fare.
        Verify that benefit claimants are U.S. citizens as required by law.
        Citizenship is required only for roles on our federal team.
        Must be a citizen of the world with a love of travel.
        A clearance isn't something you need for this job.
        Holding a Secret clearance would give you an edge.
        Medical clearance is required before your first shift.
        You will process security clearance paperwork for our staff.
        Must have child abuse clearance.
        Some of our teams require a TS/SCI, this one does not.
        Active security clearance is highly valued.
        We serve customers who hold top secret clearances.
        Security clearance welcome, though we can do without.
        Must keep our trade secrets secret.
        Opportunity to obtain a security clearance later in your career.
        We won't leave you alone with the visa paperwork.
        You will never pay for your own visa sponsorship.
        No need to worry about visas, our team handles that.
        Visa sponsorship is available and not just for engineers.
        We don't mind if you need sponsorship.
        It doesn't matter whether you need visa sponsorship.
        We are not afraid to sponsor visas for great people.
        There are no limits to our visa sponsorship.
        Candidates who need sponsorship are not at a disadvantage.
        Applicants with or without a need for visa sponsorship are welcome.
        We can't promise a visa, but we do sponsor.
        Experience with Visa and Mastercard rails is not required.
        A work permit is not needed to apply.
        If you do not have a work visa, we will sponsor one.
        Not based in Berlin? We offer relocation and visa support.
        We have never failed to sponsor a visa for a new hire.
        Most competitors do not sponsor visas. We do.
        Even if you don't currently have the right to work in the UK, we can sponsor you.
        You don't need to already hold an H-1B.
        Kein Visum? Kein Problem, wir helfen dir.
        Citizenship does not matter to us.
        Preference is given to Canadian citizens.
        Non-citizens are welcome to apply.
        You need not be a US citizen.
        Assist clients with citizenship applications as required.
        Must be an EU citizen or hold a Blue Card.
        You'll need to understand citizenship law.
        Only citizens' data is stored in this region.
        No clearance? No problem.
        We will sponsor your clearance if you ever want one.
        An existing security clearance will set you apart.
        Prior Secret clearance is useful but optional.
        Cleared and uncleared candidates are both welcome.
        Lack of a security clearance will not disqualify you.
        Your manager holds a Top Secret clearance.
        Knowledge of the security clearance process is required.
    """,
}


def bar_in(sentence):
    found = read_eligibility("Engineer", Prose(sentence))
    for name, value in (("citizenship", True), ("clearance", True), ("sponsorship", "refused")):
        if (fact := getattr(found, name)) and fact.value == value:
            return name
    return None


@pytest.mark.parametrize("bar", SENTENCES)
def test_bars(bar):
    sentences = map(str.strip, SENTENCES[bar].strip().splitlines())
    assert [sentence for sentence in sentences if bar_in(sentence) != bar] == []
