"""The terminal tutor.

    memory -> skills -> choosing -> practice, exam, guessing -> Screen (plain or live)
                                     visits, hints

The modes talk to a Screen and know nothing of terminals.
"""
