"""Invented, model-labelled sentences on who may take a job."""

import pytest

from jobspiders.parsing.facts.eligibility import read_eligibility
from jobspiders.parsing.text import Prose

BARS_A_VISA_HOLDER = """
Unfortunately we're not in a position to offer visa sponsorship right now.
This role isn't open to candidates who need a work visa.
Must be a U.S. citizen or lawful permanent resident (green card holder).
Because of export controls, only U.S. persons can be hired.
We cannot accept OPT or CPT work authorization.
You'll need unrestricted authorization to work in the US.
No sponsorship available.
Sponsorship will not be considered.
GC or USC required.
We hire only citizens and permanent residents.
H-1B visa holders cannot be considered for this opening.
The firm does not engage in immigration sponsorship.
Candidates requiring sponsorship now or in the future are not eligible.
You must be able to work in Germany without a visa.
Work visa sponsorship is not on offer.
This job does not qualify for visa sponsorship.
We regret that visas cannot be sponsored.
This role is only open to US Citizens and Green Card holders.
Due to contract requirements, candidates must be U.S. citizens or lawful permanent residents.
We are unable to consider applicants on CPT or OPT.
Visa sponsorship will not be provided now or in the future.
Candidates must have permanent US work authorization.
Only candidates who do not need sponsorship will be considered.
No H1B.
We aren't set up to sponsor visas.
Applicants must be a "U.S. Person" under 22 CFR 120.62.
Sorry, no visa candidates.
International students on OPT or CPT are not eligible.
Sponsorship for work authorization is not available.
We require that you can work in Canada without employer sponsorship.
At present we don't have the ability to support visa applications.
The employer will not petition for an H-1B for this job.
US citizenship or a green card is required.
Individuals with temporary visas such as E, F-1, H-1, L or TN are not eligible for hire.
ITAR rules limit this job to U.S. persons.
You must already have the right to work in the UK, as we cannot sponsor.
This is not a sponsored position; you need your own work visa.
Candidates must be able to work in the US for any employer on a permanent basis.
Citizens or green card holders only.
We don't currently provide visas.
Not open to candidates requiring sponsorship.
Applicants must be US citizens or green card holders.
USC/GC only.
Green card holders and citizens only, please.
This position is restricted to U.S. persons as defined by ITAR.
U.S. person status is required, as the work is export controlled.
You must qualify as a U.S. person under the export regulations.
To meet export rules you must be a (i) U.S. citizen, (ii) lawful permanent resident, (iii) refugee or (iv) asylee.
You will need to prove you are a Canadian citizen or permanent resident.
We can only hire Canadian citizens or permanent residents.
Open only to Australian citizens and permanent residents.
Must be a Singaporean citizen or PR.
Candidates need to hold British citizenship or indefinite leave to remain.
This job requires US citizenship or permanent resident status.
No CPT or OPT.
No C2C, OPT or H-1B.
OPT and CPT candidates need not apply.
Students on F-1 visas are not eligible for this internship.
We are not accepting OPT, CPT or H-1B candidates.
We do not work with STEM OPT students.
Permanent work authorization in the US is required.
You must have permanent authorization to work in the United States.
Candidates must possess unrestricted US work authorization.
You need the permanent right to work in Ireland.
Must be authorized to work in the U.S. permanently.
We can neither sponsor nor transfer visas.
Applicants needing a work visa will not be considered.
Anyone who would need an H-1B now or later is ineligible.
If you need visa sponsorship, we cannot move forward with your application.
Do not apply if you will need immigration sponsorship now or in the future.
This opening isn't eligible for immigration support.
Visa sponsorship isn't something we can offer.
We're unable to take over H-1B visas.
H-1B transfers are not supported.
Sponsorship is unavailable for this position.
Unfortunately, sponsorship is not possible.
We have no capacity to sponsor work permits.
The company is not a licensed visa sponsor.
We won't be sponsoring visas this year.
You should not require a visa to work here.
Must be authorized to work in the US and not require sponsorship.
Wir können leider kein Visum sponsern.
Eine Unterstützung beim Visum können wir nicht anbieten.
No ofrecemos patrocinio de visa.
Pas de parrainage de visa pour ce poste.
Visa sponsorship: Not available
We hire across the country, but we do not offer visa sponsorship.
"""
BARS_NOBODY = """
Our sister company requires US citizenship.
Several of our advisors have Top Secret clearances.
Visas are not an issue: we sponsor.
You don't have to be a permanent resident.
Citizenship is never a condition of hiring here.
Recruits to the army must be US citizens, and our software checks that.
The analysts you train have security clearances.
We sponsor visas even if other employers do not.
We haven't said no to a visa request yet.
Don't have a work visa? Apply anyway.
Our office in Canada cannot sponsor visas, but our US office can.
A clearance is not a must.
Voters must be citizens, and our app helps them register.
We do not limit this role to U.S. persons.
You might need a clearance for future work.
We don't mind if you need a visa.
We'll sponsor your visa, no matter where you are from.
You need not be a US citizen.
Sponsorship is no issue for us.
Our government division requires clearances, but this team doesn't.
While a clearance is useful, it is not required.
We can't sponsor student visas, but H-1B transfers are fine.
You do not need a security clearance to apply.
We build software for people who need a security clearance.
A few teammates hold a Secret clearance.
Will you need sponsorship to work in the US?
We consider all applicants, citizens or not.
Non-citizens are welcome, and we help with visas.
Not a citizen? We can sponsor you.
Some contracts may require US citizenship.
The CEO is a green card holder and only hires the best.
There is no citizenship requirement.
Other teams at the company cannot sponsor visas, but ours can.
Applicants are not required to hold a clearance.
We do not ask for proof of citizenship.
Our students must be US citizens to receive federal aid.
We never refuse a visa sponsorship request.
You are not required to have permanent work authorization.
We sponsor visas, although not for contractors.
While we cannot sponsor every visa, we sponsor most.
You don't need to be a US citizen for this role.
No clearance? No problem.
Clearance is not required, but US work authorization is.
We have no restrictions on visa status.
Lack of a visa does not disqualify you.
We are not able to offer relocation, however visa sponsorship is possible.
Our product helps immigrants who are unable to get a visa.
Our other openings are for US citizens only, but this one is not.
Candidates on OPT or CPT are welcome.
We do not require citizenship.
The team you support holds Secret clearances.
Federal roles require U.S. citizenship; this commercial role does not.
No need to worry about your visa, we handle it.
It doesn't matter if you need sponsorship.
You will work alongside engineers with TS/SCI clearances.
If you are not a US citizen, we will sponsor your visa.
We do not consider visa status when hiring.
Only US citizens are eligible for the referral bonus.
Having a clearance is nice but in no way required.
We were unable to sponsor visas in the past, but now we can.
A green card is not necessary.
No sponsorship is needed for EU citizens.
Visa sponsorship is not a problem.
Needing a visa is no obstacle.
Don't let a visa stop you from applying.
If you need a visa, don't hesitate to apply.
We never rule out a candidate because of visa needs.
We can't sponsor internships, but we do sponsor visas for this full-time role.
We do not sponsor visas for interns.
Internships are not eligible for visa sponsorship.
We cannot offer visa sponsorship for junior roles.
Some of our roles are not eligible for visa sponsorship.
Unlike many employers who won't sponsor visas, we do.
Most companies do not sponsor visas.
We may not be able to sponsor every visa type.
We cannot sponsor visas for dependents.
We do not cover visa fees for family members.
Applicants who do not require a visa can start sooner, but we sponsor those who do.
Do you now or will you in the future require visa sponsorship?
Are you a US citizen or green card holder?
You will advise clients who cannot get visa sponsorship.
Manage H-1B, OPT and CPT cases with outside counsel.
Knowledge of CPT and ICD-10 codes is required.
No experience with CPT coding is needed.
You can opt out of the pension.
Our customers must be US citizens or permanent residents to open an account.
Many of our users are not citizens and have no visa.
Half of our team are green card holders.
We sponsor green cards from your first day.
Green card sponsorship is available after a year.
You do not need to be a citizen or permanent resident.
You must be a US citizen, a green card holder or hold a valid work visa.
Citizens, permanent residents and visa holders are all welcome.
US citizenship or permanent residency is preferred.
Certain projects are limited to U.S. persons.
Access to some systems may require U.S. person status.
You must be a U.S. person or eligible for an export license.
This is a permanent position, and you must have the right to work in the UK.
Permanent work authorization is not required.
You must be legally authorized to work in the United States.
No visa is needed for the training week in Lisbon.
We use E-Verify, run by U.S. Citizenship and Immigration Services.
We hire without regard to citizenship status or national origin.
Some of our other roles require a Secret clearance; this one does not.
Many of our customers require a security clearance of their own staff.
Unlike most defence jobs, which require a Secret clearance, this one is open to all.
Roles in our federal unit require a Top Secret clearance.
Your colleagues hold active security clearances.
You will recruit engineers who hold an active TS/SCI clearance.
Experience processing security clearances is required.
A Secret clearance is helpful but not needed.
Our founder held a Top Secret clearance for ten years.
We are building a network that helps citizens.
You could be asked to obtain a security clearance later.
"""
OFFERS = """
We happily take on H-1B transfers.
H-1B transfer candidates are welcome.
Need a visa? We cover the whole process and its fees.
Need sponsorship for a visa? No problem.
Relocation and visa support are provided.
Sponsorship is available for the right person.
We handle your work permit and your move.
We are a licensed sponsor for Skilled Worker visas.
We will sponsor your Blue Card or visa.
Candidates who need visa sponsorship are welcome.
Ofrecemos patrocinio de visa.
"""


def read(text, title="Data Analyst"):
    return read_eligibility(title, Prose(text))


def bars(found):
    refused = found.sponsorship and found.sponsorship.value == "refused"
    return bool(
        refused or (found.citizenship and found.citizenship.value) or (found.clearance and found.clearance.value)
    )


@pytest.mark.parametrize("text", BARS_A_VISA_HOLDER.strip().splitlines())
def test_a_job_that_is_closed_to_visa_holders_refuses_sponsorship(text):
    found = read(text)
    assert found.sponsorship == ("refused", text)
    assert found.citizenship is None


@pytest.mark.parametrize("text", BARS_NOBODY.strip().splitlines())
def test_a_sentence_about_other_jobs_or_people_bars_nobody(text):
    assert not bars(read(text))


@pytest.mark.parametrize("text", OFFERS.strip().splitlines())
def test_offers(text):
    assert read(text).sponsorship.value == "offered"


def test_a_refusal_for_one_kind_of_job_holds_for_that_kind():
    assert read("We do not sponsor visas for interns.", "Data Intern").sponsorship.value == "refused"


def test_alternatives_in_a_list_are_read_together():
    found = read("You must be one of:\nA U.S. citizen or national\nA lawful permanent resident")
    assert (found.citizenship, found.sponsorship.value) == (None, "refused")
