<invoice number="2027-014" issued="2027-01-08" due="2027-02-07" currency="EUR">
  <seller>
    <name>Atelier du Composteur</name>
    <address>12 rue des Casses</address>
    <address>69002 Lyon, France</address>
  </seller>
  <buyer>
    <name>Εκδόσεις Μελάνι</name>
    <address>Οδός Τυπογράφων 8</address>
    <address>105 57 Αθήνα, Ελλάδα</address>
  </buyer>
  <item quantity="500" price="1.84" tax="20">Letterpress cards, two colours</item>
  <item quantity="40" price="23.50" tax="5.5">Type specimen: Latin, Ελληνικά, Кириллица</item>
  <item quantity="3" price="65" tax="20">Hand composition, per hour</item>
</invoice>
