<!-- Shows a posted invoice, or its violations. Only text is copied from the invoice, since anyone can post one. -->
<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen" xmlns:i="urn:sample:invoice">
  <xsl:import href="model.xsl"/>
  <xsl:param name="validation"/>

  <xsl:template match="/">
    <page>
      <content>
        <link rel="stylesheet" href="/invoices.css"/>
        <xsl:apply-templates select="if ($validation/*/error) then $validation/validation else invoice"/>
        <p><a href="/invoices" string="invoice.another"/></p>
      </content>
    </page>
  </xsl:template>

  <xsl:template match="validation">
    <xsl:sequence select="p:status(422)"/>
    <section id="result" class="panel violations">
      <h2 string="invoice.invalid"/>
      <ol>
        <xsl:for-each-group select="error" group-adjacent="string(@line)">
          <li data-line="{@line}">
            <strong>{p:string('invoice.line', string(@line))}</strong>
            <xsl:for-each select="current-group()"><p lang="en">{.}</p></xsl:for-each>
          </li>
        </xsl:for-each-group>
      </ol>
    </section>
  </xsl:template>

  <xsl:template match="invoice">
    <article id="result" class="panel invoice">
      <h2>{p:string('invoice.heading', string(@number))}</h2>
      <p>{i:format-dates(.)}</p>
      <div class="parties">
        <xsl:for-each select="seller, buyer">
          <div>
            <h3 string="invoice.{name()}"/>
            <strong>{name}</strong>
            <xsl:for-each select="address"><br/>{.}</xsl:for-each>
          </div>
        </xsl:for-each>
      </div>
      <table>
        <thead><tr><xsl:for-each select="$columns"><th scope="col">{.}</th></xsl:for-each></tr></thead>
        <tbody>
          <xsl:for-each select="item">
            <tr><xsl:for-each select="i:format-cells(.)"><td>{.}</td></xsl:for-each></tr>
          </xsl:for-each>
        </tbody>
        <tfoot>
          <xsl:for-each select="i:compute-totals(.)">
            <tr><td colspan="4">{@label}</td><td>{@amount}</td></tr>
          </xsl:for-each>
        </tfoot>
      </table>
    </article>
  </xsl:template>
</xsl:stylesheet>
