<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Expenses of the spring quarter</title><author>Thomas Reed</author></titleStmt>
      <publicationStmt><p>An example for Platen.</p></publicationStmt>
      <sourceDesc><p>Invented; there is no manuscript.</p></sourceDesc>
    </fileDesc>
    <revisionDesc><change when="2026-03-02">Transcribed.</change></revisionDesc>
  </teiHeader>
  <text>
    <body>
      <head>Paid by Midsummer 1851</head>
      <list>
        <item>Carriage of the iron press from the quay, twelve shillings.</item>
        <item>Forty reams of paper, in two deliveries, thirty pounds.</item>
        <item>Lamp black and linseed oil for ink, nine shillings.</item>
      </list>
    </body>
  </text>
</TEI>
