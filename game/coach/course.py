"""Each lesson's stages. tools/find_lessons.py finds the positions, and says what each idea asks of one."""

from game.coach.chapters import basics, close_games, control, counting, nimstring

LESSONS = basics.LESSONS | control.LESSONS | counting.LESSONS | close_games.LESSONS | nimstring.LESSONS
