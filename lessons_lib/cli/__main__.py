from lessons_lib.cli import app

app(prog_name="lessons")
