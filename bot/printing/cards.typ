// The layout of the pocket cards. Their words come from cards.py.
#let data = json("cards.json")

#let (card-width, card-height, padding) = (88mm, 124mm, 4.5mm)
#let inner = card-width - 2 * padding
#let portrait-size = 19mm
#let gap = 2mm
#let (wounds-height, skill-size) = (9mm, 10.5pt)

#set document(title: "Pocket cards", date: none)
#set text(font: data.fonts, fallback: false, top-edge: 0.8em, bottom-edge: -0.2em, overhang: false)
#set par(leading: 0.2em, spacing: 0pt, linebreaks: "simple")
#set block(spacing: 0pt)
// As wide as A4 and as tall as Letter, so that either prints it at full size.
#set page(width: 210mm, height: 11in, margin: (x: 105mm - card-width, y: 5.5in - card-height))

// A word wider than its line would run off the card, so it may break at any letter.
#let wrapped(words, width, size, ..style) = {
  // Measuring is slow, and a byte of text is hardly ever wider than the text's size.
  let fits(word) = (
    word.len() * size <= width or measure(text(size, ..style, word)).width <= width
  )
  let breakable(word) = if fits(word) { word } else { word.clusters().join("\u{200b}") }
  words.split(" ").map(breakable).join(" ")
}

// Text that starts in Hebrew or Arabic runs from the right.
#let from-right = regex("^\\P{L}*[\\p{Hebrew}\\p{Arabic}]")
#let direction(words) = if words.contains(from-right) { rtl } else { ltr }

#let typed(words, width, size, ..style) = block(
  width: width,
  text(size, dir: direction(words), ..style, wrapped(words, width, size, ..style)),
)

// What `draw` makes at the largest text size that keeps it within the height.
#let shrunk(draw, size, width, height) = {
  while true {
    let body = block(width: width, draw(size))
    let needed = measure(body).height
    if needed <= height { return (body: body, size: size, height: needed) }
    size *= calc.clamp(calc.pow(height / needed, 0.4), 0.8, 0.95)
  }
}

#let title(card, portrait) = {
  let width = if portrait == none { inner } else { inner - portrait-size - gap }
  let name = shrunk(typed.with(card.name, width, weight: "bold"), 17pt, width, 13.5mm)
  let (body, height) = name
  if card.vocation != "" {
    let vocation = shrunk(typed.with(card.vocation, width), 10pt, width, 8mm)
    body += v(0.8mm) + vocation.body
    height += 0.8mm + vocation.height
  }
  if card.status != "" {
    let status = shrunk(typed.with(card.status, width, weight: "bold"), 10pt, width, 8mm)
    body += v(0.8mm) + status.body
    height += 0.8mm + status.height
  }
  if portrait != none {
    let picture = image(portrait, width: portrait-size, height: portrait-size, fit: "cover")
    body = place(top + right, picture) + v(calc.max(portrait-size - height, 0mm) / 2) + body
    height = calc.max(height, portrait-size)
  }
  height += 1.5mm
  (body: block(width: inner, height: height, stroke: (bottom: 1pt), body), height: height)
}

#let skills(card, size) = {
  set text(size)
  let (small, labels) = (0.85 * size, 4.6 * size)
  let skill(name) = {
    let words = wrapped(name, inner - labels - size, size)
    if name.contains(from-right) { words = "\u{2067}" + words + "\u{2069}" }
    // A box moves to the next line whole, if it can.
    box("•\u{a0}" + words)
  }
  for (level, names) in card.levels {
    block(width: inner, inset: (y: 0.35em, left: labels), stroke: (bottom: 0.3pt), {
      place(dx: -labels, dy: 0.12em, text(small, weight: "bold", level))
      names.map(skill).join(h(0.7em, weak: true))
    })
  }
  v(0.45em)
  typed(card.remarks.join(" "), inner, small)
  if card.weakness != "" {
    v(0.6em)
    text(small, weight: "bold", if card.suspended { "WEAKNESS (suspended)" } else { "WEAKNESS" })
    v(0.2em)
    typed(card.weakness, inner, 0.9 * size)
  }
}

// The rules at each size that a card may have room for, largest first.
#let rules-sizes() = (10pt, 9.5pt, 9pt, 8.5pt, 8pt, 7.5pt, 7pt).map(size => {
  let said = data.rules.map(((subject, rule)) => [*#subject:* #rule]).join(linebreak())
  let body = block(width: inner, text(size, par(leading: 0.2 * size, said)))
  (body: body, height: wounds-height + measure(body).height)
})

#let footer(rules, wounds) = block(width: inner, height: rules.height, {
  place(dy: gap + 1.1mm, text(8.5pt, weight: "bold", "WOUNDS"))
  for n in range(data.boxes) {
    let wound = square(size: 5.2mm, stroke: 0.8pt, inset: 0pt, if n < wounds {
      place(line(start: (0mm, 0mm), end: (5.2mm, 5.2mm), stroke: 0.8pt))
      place(line(start: (0mm, 5.2mm), end: (5.2mm, 0mm), stroke: 0.8pt))
    })
    place(dx: inner + 1mm - (data.boxes - n) * 6.2mm, dy: gap, wound)
  }
  place(bottom, rules.body)
})

// A card too crowded to read takes the height of two, to be folded.
#let pocket-card(card, portrait, sizes) = {
  let head = title(card, portrait)
  let room(places, rules) = places * card-height - 2 * padding - head.height - rules.height
  let filled(places, rules) = shrunk(skills.with(card), skill-size, inner, room(places, rules))
  let places = if filled(1, sizes.last()).size >= 6.5pt { 1 } else { 2 }
  // The rules take whatever the skills leave.
  let needed = measure(block(width: inner, skills(card, skill-size))).height
  let rules = sizes.filter(each => needed <= room(places, each)).at(0, default: sizes.last())
  let body = block(
    width: card-width,
    height: places * card-height,
    inset: padding,
    stroke: (thickness: 0.3pt, dash: "loosely-dotted"),
    head.body + filled(places, rules).body + place(bottom, footer(rules, card.wounds)),
  )
  (body: body, places: places)
}

#let cut-marks(columns) = {
  let mark(dx, dy, width, height) = place(
    center + horizon, dx: dx, dy: dy, rect(width: width, height: height, fill: black),
  )
  for (n, side) in (-1, 1).enumerate() {
    let folded = columns.at(n, default: ()).any(card => card.places == 2)
    for edge in (-1, 0, 1) {
      mark(edge * card-width, side * (card-height + 4.5mm), 0.4pt, 5mm)
      if edge != 0 or not folded {
        mark(side * (card-width + 4.5mm), edge * card-height, 5mm, 0.4pt)
      }
    }
  }
}

#context {
  let (columns, sizes) = (((),), rules-sizes())
  for (card, portrait) in data.cards.zip(data.portraits) {
    let card = pocket-card(card, portrait, sizes)
    if columns.last().map(each => each.places).sum(default: 0) + card.places > 2 {
      columns.push(())
    }
    columns.last().push(card)
  }
  for pair in columns.chunks(2) {
    page(background: cut-marks(pair), for (n, column) in pair.enumerate() {
      for (row, card) in column.enumerate() {
        place(dx: n * card-width, dy: row * card-height, card.body)
      }
    })
  }
}
