import pytest

from jobspiders.parsing.words import whole_words


@pytest.mark.parametrize(
    ("terms", "text", "found"),
    [
        (["sales"], "Salesforce Admin", None),
        (["sales"], "Pre-Sales Engineer", "Sales"),
        (["c++"], "Developer (C++17)", "C++"),
        (["c#"], "C#/.NET Developer", "C#"),
        ([".net"], "ASP.NET Developer", ".NET"),
        ([".net"], "Head.Network", None),
        (["c"], "C++ or C# Developer", None),
        (["c"], "C/C++ Developer", "C"),
        (["r"], "R&D Engineer", None),
        (["staff"], "Staff+ Engineer", "Staff"),
        (["sr."], "Sr. Analyst", "Sr."),
        (["sr."], "Sr.Analyst", "Sr"),
        (["sr."], "SRE", None),
        (["risk & controls"], "Risk & Controls Analyst", "Risk & Controls"),
        (["risk & controls"], "Risk and Controls Analyst", "Risk and Controls"),
        (["full stack"], "Full‑Stack Engineer", "Full‑Stack"),
        (["front-end"], "Frontend Engineer", "Frontend"),
        (["data", "data engineer"], "Data Engineer", "Data Engineer"),
        (["エンジニア"], "Javaエンジニア募集", "エンジニア"),
        (["java"], "Javaエンジニア募集", "Java"),
        (["инженер"], "Инженерия", None),
        (["ingénieur"], "INGÉNIEUR logiciel", "INGÉNIEUR"),
        (["a.*b", "("], "a and b", None),
        ([], "anything", None),
        (["", " - "], "any - thing", None),
    ],
)
def test_whole_words(terms, text, found):
    match = whole_words(terms).search(text)
    assert (match and match[0]) == found
