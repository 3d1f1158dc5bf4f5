<xsl:stylesheet version="3.0" expand-text="yes" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns="http://www.w3.org/1999/XSL/Format">
  <xsl:template match="/invoice">
    <root xml:lang="en" font-family="Liberation Sans" font-size="10pt">
      <layout-master-set>
        <simple-page-master master-name="A4" page-width="210mm" page-height="297mm" margin="20mm">
          <region-body margin-bottom="12mm"/>
          <region-after extent="6mm"/>
        </simple-page-master>
      </layout-master-set>
      <page-sequence master-reference="A4">
        <static-content flow-name="xsl-region-after">
          <block text-align="end">Invoice {@number}, page <page-number/></block>
        </static-content>
        <flow flow-name="xsl-region-body">
          <block font-size="20pt" font-weight="bold">Invoice {@number}</block>
          <block space-after="8mm">{buyer}</block>
          <table table-layout="fixed" width="100%">
            <xsl:for-each select="55, 15, 15, 15"><table-column column-width="{.}%"/></xsl:for-each>
            <table-header font-weight="bold">
              <xsl:call-template name="row">
                <xsl:with-param name="cells" select="'Description', 'Quantity', 'Price', 'Amount'"/>
              </xsl:call-template>
            </table-header>
            <table-body>
              <xsl:for-each select="item">
                <xsl:call-template name="row">
                  <xsl:with-param name="cells" select="., @quantity, @price, format-number(@quantity * @price, '#,##0.00')"/>
                </xsl:call-template>
              </xsl:for-each>
            </table-body>
          </table>
          <block space-before="4mm" font-weight="bold" text-align="end">
            Total {format-number(sum(item/(@quantity * @price)), '#,##0.00')}
          </block>
        </flow>
      </page-sequence>
    </root>
  </xsl:template>

  <xsl:template name="row">
    <xsl:param name="cells"/>
    <table-row>
      <xsl:for-each select="$cells">
        <table-cell padding="1mm" border-bottom="0.5pt solid gray" text-align="{if (position() = 1) then 'start' else 'end'}">
          <block>{.}</block>
        </table-cell>
      </xsl:for-each>
    </table-row>
  </xsl:template>
</xsl:stylesheet>
