from caseboard.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Add and update households' people and their incomes, from a CSV or a workbook."
    only_people = True
