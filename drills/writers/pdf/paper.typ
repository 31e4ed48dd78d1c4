// What sheets, solutions and the key have in common.
#let grey = luma(85)
#let width = 178mm // of the text

// The page is as narrow as A4 and as short as US Letter, so it prints whole on both.
#let paper(title, footer, size, body) = {
  set document(title: title)
  set page(
    width: 210mm,
    height: 11in,
    margin: (x: 16mm, top: 15mm, bottom: 19mm),
    foreground: place(bottom + left, dx: 16mm, dy: -11mm, text(size: 9pt, footer)),
  )
  set text(
    size: size,
    font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"),
  )
  set par(linebreaks: "simple", leading: 0.55em, spacing: 0.8em)
  body
}

// The box keeps a right-to-left name from reordering what stands beside it.
#let student(who, blank: false) = {
  if who.name != "" { box(who.name) + h(1em) } else if blank {
    "Name: " + box(width: 65mm, height: 1.5em, stroke: (bottom: 0.5pt)) + h(1em)
  }
  box(who.id)
}
