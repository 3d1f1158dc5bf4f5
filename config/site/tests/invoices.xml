<?xml-model href="../../../src/main/resources/schema/tests.xsd"?>
<tests>
  <test name="a valid invoice shows its total" path="/invoices/html">
    <input file="public/invoices/valid.xml"/>
    <expect select="contains(//tfoot/tr[last()]/td[last()], '2,329.70')"/>
  </test>

  <test name="an invalid invoice lists its violations" path="/invoices/html">
    <input file="public/invoices/invalid.xml"/>
    <expect status="422" select="//section[@id = 'result']//li/@data-line"/>
  </test>

  <test name="the PDF names the buyer" path="/invoices/pdf">
    <input file="public/invoices/valid.xml"/>
    <expect header="Content-Type" value="application/pdf"/>
    <expect select="//block[contains(., 'Εκδόσεις Μελάνι')]"/>
  </test>
</tests>
