from league.web.games import OptionsForm, Pad
from league.web.games.pad import number_or_text


class NoOptions(OptionsForm):
    def options(self):
        return {}


class RollPad(Pad):
    options_form = NoOptions

    def lines(self, typed, blank_sheet):
        rows = [text.split() for text in typed.getlist("rolls")]
        return [{"rolls": list(map(number_or_text, row))} for row in rows if row]

    def sentences(self, sheet, name):
        return [str(line["rolls"]) for line in sheet["lines"]]

    def view(self, sheet, verdict, name):
        return self.sentences(sheet, name)


PAD = RollPad()
