<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>An order for paper</title><author>Edith Marlowe</author></titleStmt>
      <publicationStmt><p>An example for Platen.</p></publicationStmt>
      <sourceDesc><p>Invented; there is no manuscript.</p></sourceDesc>
    </fileDesc>
    <revisionDesc><change when="2026-02-09">Transcribed.</change></revisionDesc>
  </teiHeader>
  <text>
    <body>
      <opener><dateline>Harbour Street, 4 March 1851</dateline><salute>Dear Monsieur Lefèvre,</salute></opener>
      <p>The new iron press arrived on Tuesday, and it has already used all the paper in the house. Please send forty
        reams of the <hi>laid demy</hi><note>A sheet of about 57 by 44 cm.</note> by the next boat.</p>
      <p>We are printing the tide tables again this year, and the pilots will not wait for them.</p>
      <closer><signed>Edith Marlowe</signed></closer>
    </body>
  </text>
</TEI>
