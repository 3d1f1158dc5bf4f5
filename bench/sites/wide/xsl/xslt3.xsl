<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:f="urn:bench" exclude-result-prefixes="f" expand-text="yes">
  <xsl:param name="q"/>

  <xsl:function name="f:capitals">
    <xsl:param name="text"/>
    <xsl:sequence select="tokenize($text) ! (upper-case(substring(., 1, 1)) || substring(., 2)) => string-join(' ')"/>
  </xsl:function>

  <xsl:template match="catalog">
    <html>
      <xsl:for-each-group select="product" group-by="@category">
        <xsl:sort select="current-grouping-key()"/>
        <h2>{current-grouping-key()}: {format-number(avg(current-group()/price), '0.00')}</h2>
        <xsl:iterate select="current-group()">
          <xsl:param name="total" select="0"/>
          <p data-product="{serialize(map {'id': string(@id), 'q': $q}, map {'method': 'json'})}">
            <a href="/{replace(name, '\s+', '-') => encode-for-uri()}">{f:capitals(name)}</a> {$total + stock}
          </p>
          <xsl:next-iteration><xsl:with-param name="total" select="$total + stock"/></xsl:next-iteration>
        </xsl:iterate>
      </xsl:for-each-group>
    </html>
  </xsl:template>
</xsl:stylesheet>
