<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The mill replies</title><author>Émile Lefèvre</author></titleStmt>
      <publicationStmt><p>An example for Platen.</p></publicationStmt>
      <sourceDesc><p>Invented; there is no manuscript.</p></sourceDesc>
    </fileDesc>
    <revisionDesc><change when="2026-02-16">Transcribed.</change></revisionDesc>
  </teiHeader>
  <text>
    <body>
      <opener><dateline>Moulin du Pont, 19 March 1851</dateline><salute>Dear Mrs Marlowe,</salute></opener>
      <p>The river has flooded the drying loft, so I can send only twenty reams. The rest will follow in April.</p>
      <p>Dampen the sheets the night before they are printed. This paper is sized harder than the last, and takes the
        ink badly when it is dry.</p>
      <closer><signed>Émile Lefèvre</signed></closer>
    </body>
  </text>
</TEI>
