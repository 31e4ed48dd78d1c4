// Text, tables, plots and working. Only the dialect's maths is evaluated; all else is shown as text.
#import "paper.typ": *

#let maths(source) = eval("display(" + source + ")", mode: "math")

// Text with its symbols, maths and emphasis set: see blocks.py.
#let symbols(words) = if "\u{1f}" not in words { words } else {
  words.split("\u{1f}").enumerate().map(((at, piece)) => (text, emph, sub.with(typographic: false)).at(calc.rem(at, 3))(piece)).join()
}
#let runs(mark, outside, inside) = words => if mark not in words { outside(words) } else {
  words.split(mark).enumerate().map(((at, piece)) => if calc.even(at) { outside(piece) } else { inside(piece) }).join()
}
#let with-maths = runs("\u{1e}", symbols, source => eval(source, mode: "math"))
#let with-emphasis = runs("\u{1d}", with-maths, words => emph(with-maths(words)))
#let worded = runs("\u{1c}", with-emphasis, words => strong(with-maths(words)))

// A sentence with gaps. `gap` draws one, from its number and its words.
#let sentence(pieces, gap) = pieces.map(it => if "text" in it { worded(it.text) } else { gap(it) }).join()
#let choices(words) = strong("[") + words.map(box).join(h(0.3em) + " / " + h(0.3em)) + strong("]")
#let ruled-lines(count) = block(width: 100%, spacing: 1mm, grid(
  columns: (1fr,),
  rows: 8mm,
  stroke: (bottom: 0.4pt + grey),
  ..([],) * count,
))

// A side of a long line stays whole if it fits; else it wraps, or shrinks if it cannot wrap.
#let side(sign, source, room) = context {
  let body = maths(source)
  let whole = measure(body)
  let opening = if sign != "" { maths(sign) + h(0.28em) }
  if whole.width <= room { box(opening + body) } else if (
    measure(body, width: room).height > whole.height
  ) { opening + body } else { box(opening + box(shrunk(body, room))) }
}

#let ruled(it, ..rows) = table(
  columns: it.headings.len(),
  align: (left,) + (right,) * (it.headings.len() - 1),
  stroke: none,
  inset: (x: 0.45em, y: 0.3em),
  table.hline(stroke: 0.8pt),
  table.header(..it.headings.map(each => table.cell(
    align: bottom,
    if type(each) == str { each } else { maths(each.maths) },
  ))),
  table.hline(stroke: 0.4pt),
  ..it.folds.map(x => table.vline(x: x, stroke: 0.4pt)),
  ..it.cells.map(worded),
  ..if it.totals != () { (table.hline(stroke: 0.4pt), ..it.totals.map(strong)) },
  table.hline(stroke: 0.8pt),
)

// In a solution's column, a table is smaller, and is shrunk further if it must be.
#let tabular(it, room: width) = block(breakable: it.tall, above: if room == width { 1em } else { 0.6em }, {
  set text(size: if room == width { it.size * 1pt } else { 7.5pt })
  if it.caption != "" { block(sticky: true, below: 0.5em, strong(it.caption)) }
  if room == width { if it.wide { shrunk(ruled(it), width) } else { ruled(it) } } else {
    set text(size: 7.5pt * calc.min(1, 64 / it.digits))
    ruled(it)
  }
})

#let step(it, room: width) = {
  let opening = strong(worded(it.name)) + worded(it.purpose)
  let line = if type(it.line) == str { maths(it.line) } else {
    par(leading: 0.7em, hanging-indent: 1em, it.line.map(each => side(..each, room - 12mm)).join(" "))
  }
  block(sticky: true, above: 0.8em, opening)
  it.tables.map(tabular.with(room: room)).join()
  block(inset: (left: 3mm, y: 1pt), above: 0.6em, sticky: it.note != "", line)
  if it.note != "" {
    block(above: 0.6em, inset: (left: 3mm), text(size: 0.92em, fill: grey, worded(it.note)))
  }
}

#let plot(it, room) = block(breakable: false, width: calc.min(it.width * 0.66pt, room), {
  image(bytes(it.svg), format: "svg", alt: it.alt, width: 100%)
  if it.caption != "" { block(above: 0.4em, text(size: 0.9em, fill: grey, it.caption)) }
})

#let exhibit(it) = if it.kind == "text" { par(worded(it.text)) } else if it.kind == "table" {
  tabular(it)
} else if it.kind == "plot" { plot(it, width) } else if it.kind == "pair" {
  block(breakable: false, grid(columns: (1fr, auto), gutter: 6mm, ..it.both.map(exhibit)))
} else if it.kind == "code" {
  let code = shrunk(raw(it.text, block: true), width - 12pt)
  block(breakable: false, stroke: 0.4pt + grey, inset: 6pt, code)
} else { it.steps.map(step).join() }

#let in-column(it, room) = if it.kind == "table" { tabular(it, room: room) } else if it.kind == "plot" {
  plot(it, calc.min(it.width * 0.45pt, room))
} else if it.kind == "pair" { it.both.map(each => in-column(each, room)).join() } else if (
  it.kind == "code"
) { block(breakable: false, shrunk(raw(it.text, block: true), room)) } else if it.kind == "steps" {
  it.steps.map(step.with(room: room)).join()
} else { exhibit(it) }

// Paragraphs, each a list of lines.
#let prose(paragraphs) = paragraphs.map(lines => par(lines.join(linebreak()))).join()
