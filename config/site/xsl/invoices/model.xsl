<!-- The calculations and formats that the HTML and the PDF of an invoice share. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:p="urn:platen" xmlns:i="urn:sample:invoice">
  <xsl:variable name="columns" select="('description', 'quantity', 'price', 'rate', 'amount') ! p:string('invoice.' || .)"/>

  <xsl:function name="i:compute-amount" as="xs:decimal">
    <xsl:param name="item" as="element(item)"/>
    <xsl:sequence select="xs:decimal($item/@quantity) * xs:decimal($item/@price)"/>
  </xsl:function>

  <xsl:function name="i:format-dates" as="xs:string">
    <xsl:param name="invoice" as="element(invoice)"/>
    <xsl:sequence select="p:string('invoice.dates', ($invoice/@issued, $invoice/@due) ! xs:date(.))"/>
  </xsl:function>

  <!-- One string for each of $columns. -->
  <xsl:function name="i:format-cells" as="xs:string+">
    <xsl:param name="item" as="element(item)"/>
    <xsl:sequence select="normalize-space($item), p:string('invoice.number', xs:integer($item/@quantity)),
                          p:string('invoice.decimal', xs:decimal($item/@price)),
                          p:string('invoice.percent', xs:decimal($item/@tax)),
                          p:string('invoice.decimal', i:compute-amount($item))"/>
  </xsl:function>

  <!-- The rows below the items. Tax is rounded once for each rate. -->
  <xsl:function name="i:compute-totals" as="element(total)+">
    <xsl:param name="invoice" as="element(invoice)"/>
    <xsl:variable name="parts" as="element(part)+">
      <part label="{p:string('invoice.subtotal')}" amount="{sum($invoice/item ! i:compute-amount(.))}"/>
      <xsl:for-each-group select="$invoice/item" group-by="xs:decimal(@tax)">
        <xsl:sort select="current-grouping-key()"/>
        <part label="{p:string('invoice.tax', current-grouping-key())}"
              amount="{round(sum(current-group() ! i:compute-amount(.)) * current-grouping-key() div 100, 2)}"/>
      </xsl:for-each-group>
    </xsl:variable>
    <xsl:for-each select="$parts">
      <total label="{@label}" amount="{p:string('invoice.decimal', xs:decimal(@amount))}"/>
    </xsl:for-each>
    <total label="{p:string('invoice.total', string($invoice/@currency))}"
           amount="{p:string('invoice.decimal', sum($parts/xs:decimal(@amount)))}"/>
  </xsl:function>
</xsl:stylesheet>
