"""A stand-in web for tests, the demo and benchmarks: invented job boards and the Claude API, on one loopback port.

board = Board("lever", "quillmark", [Job("Data Intern")])
with Web([board]) as web:
    subprocess.run(["jobspiders", "run"], env=os.environ | web.env)
"""

from standin.boards import Board, Job, Pay
from standin.exchange import Answer, Ask, Hit
from standin.web import Web

__all__ = ["Answer", "Ask", "Board", "Hit", "Job", "Pay", "Web"]
