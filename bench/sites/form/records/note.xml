<record>
  <field name="author" length="100" required="true"/>
  <field name="message" length="500" required="true"/>
</record>
