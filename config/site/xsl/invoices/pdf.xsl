<!-- Lays out a valid invoice as XSL-FO, which Platen formats as PDF. -->
<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="p i"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen" xmlns:i="urn:sample:invoice"
                xmlns:fo="http://www.w3.org/1999/XSL/Format" xmlns:fox="http://xmlgraphics.apache.org/fop/extensions">
  <xsl:import href="model.xsl"/>
  <xsl:param name="lang"/>

  <xsl:attribute-set name="label">
    <xsl:attribute name="font-size">8pt</xsl:attribute>
    <xsl:attribute name="font-weight">bold</xsl:attribute>
    <xsl:attribute name="color">#675e52</xsl:attribute>
  </xsl:attribute-set>

  <xsl:template match="/invoice">
    <xsl:variable name="heading" select="p:string('invoice.heading', string(@number))"/>
    <fo:root xml:lang="{$lang}" font-family="sans-serif" font-size="10pt" line-height="1.4" color="#221d17">
      <fo:layout-master-set>
        <fo:simple-page-master master-name="A4" page-width="210mm" page-height="297mm" margin="20mm">
          <fo:region-body margin-bottom="12mm"/>
          <fo:region-after extent="6mm"/>
        </fo:simple-page-master>
      </fo:layout-master-set>
      <fo:declarations>
        <x:xmpmeta xmlns:x="adobe:ns:meta/" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
                   xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/">
          <rdf:RDF>
            <rdf:Description rdf:about="">
              <dc:title><rdf:Alt><rdf:li xml:lang="x-default">{$heading}</rdf:li></rdf:Alt></dc:title>
              <xmp:CreateDate>{normalize-space(@issued)}T12:00:00Z</xmp:CreateDate>
            </rdf:Description>
          </rdf:RDF>
        </x:xmpmeta>
      </fo:declarations>
      <fo:page-sequence master-reference="A4">
        <fo:static-content flow-name="xsl-region-after" role="artifact">
          <fo:block xsl:use-attribute-sets="label" text-align="end">{$heading} · <fo:page-number/></fo:block>
        </fo:static-content>
        <fo:flow flow-name="xsl-region-body">
          <fo:block>
            <fo:external-graphic src="public/icon.svg" content-height="12mm" fox:alt-text="Platen"/>
          </fo:block>
          <fo:block role="H1" font-family="serif" font-size="26pt" font-weight="bold">{$heading}</fo:block>
          <fo:block>{i:format-dates(.)}</fo:block>
          <fo:table table-layout="fixed" width="100%" space-before="10mm">
            <fo:table-column column-width="50%" number-columns-repeated="2"/>
            <fo:table-body><fo:table-row><xsl:apply-templates select="seller, buyer"/></fo:table-row></fo:table-body>
          </fo:table>
          <xsl:call-template name="items"/>
        </fo:flow>
      </fo:page-sequence>
    </fo:root>
  </xsl:template>

  <xsl:template match="seller | buyer">
    <fo:table-cell>
      <fo:block xsl:use-attribute-sets="label">{p:string('invoice.' || name())}</fo:block>
      <fo:block font-weight="bold">{name}</fo:block>
      <xsl:for-each select="address"><fo:block>{.}</fo:block></xsl:for-each>
    </fo:table-cell>
  </xsl:template>

  <xsl:template name="items">
    <fo:table table-layout="fixed" width="100%" space-before="10mm">
      <xsl:for-each select="46, 11, 15, 11, 17"><fo:table-column column-width="{.}%"/></xsl:for-each>
      <fo:table-header xsl:use-attribute-sets="label">
        <xsl:call-template name="row"><xsl:with-param name="cells" select="$columns"/></xsl:call-template>
      </fo:table-header>
      <fo:table-body>
        <xsl:for-each select="item">
          <xsl:call-template name="row"><xsl:with-param name="cells" select="i:format-cells(.)"/></xsl:call-template>
        </xsl:for-each>
        <xsl:for-each select="i:compute-totals(.)">
          <fo:table-row keep-with-previous="always" text-align="end"
                        font-weight="{if (position() = last()) then 'bold' else 'normal'}">
            <fo:table-cell number-columns-spanned="4" padding-top="2mm"><fo:block>{@label}</fo:block></fo:table-cell>
            <fo:table-cell padding-top="2mm"><fo:block>{@amount}</fo:block></fo:table-cell>
          </fo:table-row>
        </xsl:for-each>
      </fo:table-body>
    </fo:table>
  </xsl:template>

  <xsl:template name="row">
    <xsl:param name="cells"/>
    <fo:table-row keep-together.within-page="always">
      <xsl:for-each select="$cells">
        <fo:table-cell padding="2mm 0" border-bottom="0.5pt solid #c9bfae"
                       text-align="{if (position() = 1) then 'start' else 'end'}">
          <fo:block>{.}</fo:block>
        </fo:table-cell>
      </xsl:for-each>
    </fo:table-row>
  </xsl:template>
</xsl:stylesheet>
