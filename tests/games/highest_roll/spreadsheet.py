from league.exchange.sheets.layout import SheetLayout, number_in


class RollLayout(SheetLayout):
    needs = "roll"

    def recognises(self, body):
        return body.headings.at(0) == "Roll"

    def read(self, body, players):
        rows = [row.cells[1 : len(players) + 1] for row in body.rows()]
        return players, [{"rolls": list(map(number_in, row))} for row in rows]

    def blank_rows(self, options, names):
        return [["Roll", *names]]


SPREADSHEET = RollLayout()
