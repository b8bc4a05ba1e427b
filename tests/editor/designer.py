"""Uses the editor's real window as a designer would, finding widgets by their labels."""

# Runs inside the editor. Every action is a real mouse or key event.
WATCH = """
import re, time
from imgui_bundle import imgui
from brodilka.editor.panels import field_widgets, file_browser, form, outliner, problems, rules
from brodilka.editor.window import bars, launch
from brodilka.editor.workshop.panels import looks, new_species, pickers
from brodilka.view.display import interface_scale
editor = find("Editor"); bench = editor.bench; seen = {}

# Without a GPU, drawing is most of a test's time, so the window is drawn only for screenshots.
base.win.set_active(False)
base.taskMgr.add(lambda task: time.sleep(0.002) or task.cont, "breathe")
launch.REST_SECONDS = 0.01  # each question waits for a frame

def note(name):
    seen[name] = [*imgui.get_item_rect_min(), *imgui.get_item_rect_max(), imgui.get_frame_count()]

def box_of(label):
    shown = [it for it, box in seen.items() if box[4] == imgui.get_frame_count() and it.startswith(label)]
    return shown and [interface_scale() * side for side in seen[min(shown, key=len)][:4]]

def watch(owner, function, name):
    real = getattr(owner, function)
    def watched(*arguments, **options):
        result = real(*arguments, **options)
        note(name(*arguments))
        return result
    setattr(owner, function, watched)

for widget in "button small_button invisible_button checkbox menu_item begin_menu collapsing_header".split():
    watch(imgui, widget, lambda label, *_: label.split("###")[-1].strip())
watch(form.Form, "widget", lambda _, field, path, width: ".".join(map(str, path)))
real_combo = imgui.begin_combo
def combo(label, *more):  # once it is open, the last item is its list
    left, top = imgui.get_cursor_screen_pos()
    seen[label.split("###")[-1]] = [left, top, left + 100, top + 20, imgui.get_frame_count()]
    return real_combo(label, *more)
imgui.begin_combo = combo
for module in (file_browser, outliner, problems, field_widgets, bars, rules, looks, new_species, pickers):
    watch(module, "row", lambda key, text, *_: "row " + re.sub(r"^\\W+", "", text))
"""


class Designer:
    def __init__(self, desktop, *arguments, **options):
        self.program = desktop.start("edit", *arguments, **options)
        self.program.run(WATCH)
        self.program.frames()

    def __getattr__(self, name):
        return getattr(self.program, name)

    def widget(self, label, across=0.5):
        """A pixel in the widget that is on screen under this label, or under one that starts with it."""
        before, box = None, self.wait_for(f"box_of({label!r})")
        while box != before:  # a new dialog moves while it finds its size
            before, box = box, self.wait_for(f"box_of({label!r})")
        left, top, right, bottom = box
        return [left + (right - left) * across, (top + bottom) / 2]

    def choose(self, *labels):
        for label in labels:
            self.click(*self.widget(label))

    def take(self, shelf, name):
        self.choose(f"{shelf} shelf", f"{name} tile")

    def enter(self, field, text):
        self.choose(field)
        self.type(text)
        self.press("Return")

    def pixel(self, *point):
        return self.ask(f"editor.view.project({point}) * interface_scale()")

    def click_at(self, *point):
        self.click(*self.pixel(*point))

    def drag_between(self, start, end):
        self.drag(self.pixel(*start), self.pixel(*end), steps=2)

    def screenshot(self):
        self.run("base.win.set_active(True)")
        picture = self.program.screenshot().convert("RGB")
        self.run("base.win.set_active(False)")
        return picture

    def objects(self):
        """The level's objects as they would be saved."""
        return self.ask("__import__('msgspec').to_builtins(bench.level.objects)")

    def dialog(self):
        return self.ask("[dialog.title for dialog in editor.dialogs.stack]")
