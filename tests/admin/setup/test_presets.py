def test_the_internship_preset_goes_by_the_field_of_the_title(newcomer):
    newcomer("init", "--preset", "us-internships", "--title", "software, machine learning")
    job = {"location": "Reno, NV", "description_html": "We make software for everyone."}
    titles = ("Tax Intern", "ML Intern", "Software Engineer")
    newcomer.import_(*({"url": f"https://a.example/{n}", "title": title} | job for n, title in enumerate(titles)))
    assert [posting["title"] for posting in newcomer.json("review")] == ["ML Intern"]
